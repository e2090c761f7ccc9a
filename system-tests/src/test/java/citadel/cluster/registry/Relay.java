package citadel.cluster.registry;

import citadel.system.TestRedis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** The network between one node and Redis, which can fail. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Pipe> pipes = new CopyOnWriteArrayList<>();
    private final AtomicBoolean loseReply = new AtomicBoolean();
    private volatile CompletableFuture<Void> healed = CompletableFuture.completedFuture(null);

    Relay(int redisPort) throws IOException {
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

    String url() {
        return TestRedis.url(listener.getLocalPort());
    }

    /** Holds all bytes back until {@link #heal}. */
    void partition() {
        if (healed.isDone()) {
            healed = new CompletableFuture<>();
        }
    }

    /** Lets Redis run the next command, and breaks the connection in place of its reply. */
    void loseNextReply() {
        loseReply.set(true);
    }

    /** Breaks the connection at the node's next command, which reaches Redis only at {@link #heal}. */
    void delayNextCommand() {
        pipes.stream().filter(pipe -> pipe.late.isDone()).forEach(pipe -> pipe.late = new CompletableFuture<>());
    }

    void heal() {
        healed.complete(null);
        pipes.forEach(Pipe::deliver);
    }

    @Override
    public void close() throws IOException {
        heal();
        listener.close();
    }

    private final class Pipe {
        private final Socket node;
        private final Socket redis;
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
                for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
                    healed.join();
                    if (from == redis && loseReply.getAndSet(false)) {
                        return;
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
