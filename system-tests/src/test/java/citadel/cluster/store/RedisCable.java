package citadel.cluster.store;

import citadel.system.TestRedis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** One node's way to a test's Redis, which the test can cut. */
final class RedisCable implements AutoCloseable {
    final AtomicInteger lostReplies = new AtomicInteger();
    volatile boolean cut;
    /** Lets the next batch of writes through, and is cut in place of its reply. */
    volatile boolean cutAtNextBatch;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    RedisCable(int redisPort) throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                join(listener.accept(), redisPort);
            }
        });
    }

    String url() {
        return TestRedis.url(listener.getLocalPort());
    }

    private void join(Socket node, int redisPort) throws IOException {
        try {
            Socket redis = new Socket(InetAddress.getLoopbackAddress(), redisPort);
            AtomicBoolean doomed = new AtomicBoolean();
            var unusedUp = threads.submit(() -> copy(node, redis, doomed, true));
            var unusedDown = threads.submit(() -> copy(redis, node, doomed, false));
        } catch (IOException e) {
            node.close();
        }
    }

    private boolean copy(Socket from, Socket to, AtomicBoolean doomed, boolean towardsRedis) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = from.getInputStream().read(buffer)) > 0 && !cut; ) {
                if (!towardsRedis && doomed.get()) {
                    cut = true;
                    cutAtNextBatch = false;
                    lostReplies.incrementAndGet();
                    break;
                }
                if (cutAtNextBatch
                        && new String(buffer, 0, length, StandardCharsets.ISO_8859_1).contains("\nbatch\r")) {
                    doomed.set(true);
                }
                to.getOutputStream().write(buffer, 0, length);
            }
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        cut = true;
        listener.close();
        threads.shutdown();
    }
}
