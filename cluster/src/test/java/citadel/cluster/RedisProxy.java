package citadel.cluster;

import citadel.testing.TestRedis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP proxy between one node and Redis, which a test can make fail in several ways. */
public final class RedisProxy implements AutoCloseable {
    public final AtomicInteger lostReplies = new AtomicInteger();
    /** While true, a connection breaks as soon as it carries a byte. */
    public volatile boolean cut;
    /** Lets the store's next batch of writes through, and then sets {@link #cut} in place of the reply. */
    public volatile boolean cutAtNextBatch;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Pipe> pipes = new CopyOnWriteArrayList<>();
    private final AtomicBoolean loseReply = new AtomicBoolean();
    private volatile CompletableFuture<Void> healed = CompletableFuture.completedFuture(null);

    public RedisProxy(int redisPort) throws IOException {
        run(() -> {
            while (!listener.isClosed()) {
                Socket node = listener.accept();
                try {
                    pipes.add(new Pipe(node, new Socket(listener.getInetAddress(), redisPort)).start());
                } catch (IOException redisIsDown) {
                    node.close();
                }
            }
        });
    }

    public String url() {
        return TestRedis.url(listener.getLocalPort());
    }

    /** Holds all bytes back until {@link #heal}. */
    public void partition() {
        if (healed.isDone()) {
            healed = new CompletableFuture<>();
        }
    }

    /** Lets Redis run the next command, and breaks the connection in place of its reply. */
    public void loseNextReply() {
        loseReply.set(true);
    }

    /** Breaks the connection at the node's next command, which reaches Redis only at {@link #heal}. */
    public void delayNextCommand() {
        pipes.stream().filter(pipe -> pipe.late.isDone()).forEach(pipe -> pipe.late = new CompletableFuture<>());
    }

    public void heal() {
        healed.complete(null);
        pipes.forEach(Pipe::deliver);
    }

    @Override
    public void close() throws IOException {
        heal();
        cut = true;
        listener.close();
    }

    private final class Pipe {
        private final Socket node;
        private final Socket redis;
        private volatile boolean carriedBatch;
        private volatile CompletableFuture<Void> late = CompletableFuture.completedFuture(null);

        Pipe(Socket node, Socket redis) {
            this.node = node;
            this.redis = redis;
        }

        Pipe start() {
            run(() -> copy(node, redis));
            run(() -> copy(redis, node));
            return this;
        }

        void deliver() {
            late.complete(null);
        }

        private void copy(Socket from, Socket to) throws IOException {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                byte[] bytes = new byte[65_536];
                for (int count; (count = from.getInputStream().read(bytes)) > 0 && !cut; ) {
                    healed.join();
                    if (from == redis && loseReply.getAndSet(false)) {
                        return;
                    }
                    if (from == redis && carriedBatch) {
                        cut = true;
                        cutAtNextBatch = false;
                        lostReplies.incrementAndGet();
                        return;
                    }
                    if (cutAtNextBatch
                            && new String(bytes, 0, count, StandardCharsets.ISO_8859_1).contains("\nbatch\r")) {
                        carriedBatch = true;
                    }
                    CompletableFuture<Void> delivery = late;
                    if (from == node && !delivery.isDone()) {
                        node.close();
                        delivery.join();
                    }
                    to.getOutputStream().write(bytes, 0, count);
                }
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void run(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // Either end may go at any time.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
