package citadel.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.metrics.StallDetector;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Executor;
import picocli.CommandLine.ExitCode;

/**
 * Ends a process that can neither serve nor answer {@code /health}, so that it is restarted. That is one whose heap
 * stays full, or that has lost a network thread. The way out takes no memory.
 */
final class Watchdog {
    /** Counted in rounds and not by the clock, so that a process which was suspended is not ended. */
    private static final int BAD_ROUNDS = 10;

    private static final long ROUND_MILLIS = 1000;

    private Watchdog() {}

    /** Watches on the calling thread until the process ends. */
    static void run(List<Executor> threads) throws InterruptedException {
        StallDetector detector = StallDetector.of(threads);
        Runtime runtime = Runtime.getRuntime();
        FileOutputStream stderr = new FileOutputStream(FileDescriptor.err);
        byte[] message = ("error: the heap is full or a network thread has stopped, so the server exits;"
                        + " raise -Xmx, or lower the limits on memory\n")
                .getBytes(UTF_8);
        for (int bad = 0; bad < BAD_ROUNDS; bad = isWorking(detector) ? 0 : bad + 1) {
            Thread.sleep(ROUND_MILLIS);
        }
        try {
            stderr.write(message);
        } catch (IOException e) {
            // The exit code still tells.
        } finally {
            runtime.halt(ExitCode.SOFTWARE);
        }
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
