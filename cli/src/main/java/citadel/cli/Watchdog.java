package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.metrics.StallDetector;
import citadel.server.run.RunningServer;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import picocli.CommandLine.ExitCode;

/**
 * Ends a process that can neither serve nor answer {@code /health}, so that it is restarted. That is one whose heap
 * stays full, or that has lost a network thread. Exiting allocates no memory.
 */
final class Watchdog {
    /** Counted in rounds and not by the clock, so that a process which was suspended is not ended. */
    private static final int BAD_ROUNDS = 10;

    private static final long ROUND_MILLIS = 1000;

    private Watchdog() {}

    /** Watches on the calling thread, until the server has ended its network threads on purpose. */
    static void run(RunningServer server) throws InterruptedException {
        StallDetector detector = StallDetector.of(server.networkThreads());
        Runtime runtime = Runtime.getRuntime();
        Semaphore exiting = new Semaphore(0);
        Thread writer = startWriter(exiting);
        for (int bad = 0; bad < BAD_ROUNDS; bad = isWorking(detector) ? 0 : bad + 1) {
            Thread.sleep(ROUND_MILLIS);
            if (server.networkThreads().isEmpty()) {
                return;
            }
        }
        try {
            exiting.release();
            writer.join(ROUND_MILLIS);
        } finally {
            runtime.halt(ExitCode.SOFTWARE);
        }
    }

    /** The last message has a thread of its own, because writing to a pipe that nobody reads never ends. */
    private static Thread startWriter(Semaphore exiting) {
        FileOutputStream stderr = new FileOutputStream(FileDescriptor.err);
        byte[] message = ("error: the heap is full or a network thread has stopped, so the server exits;"
                        + " raise -Xmx, or lower the limits on memory\n")
                .getBytes(UTF_8);
        Thread writer = new Thread(
                () -> {
                    exiting.acquireUninterruptibly();
                    try {
                        stderr.write(message);
                    } catch (IOException e) {
                        // The exit code still tells.
                    }
                },
                "exit-message");
        writer.setDaemon(true);
        writer.start();
        return writer;
    }

    private static boolean isWorking(StallDetector detector) {
        try {
            detector.probe();
            return !detector.isStalled();
        } catch (RuntimeException | Error e) {
            return false;
        }
    }
}
