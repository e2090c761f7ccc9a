package citadel.cli.logging;

import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * A stream that never blocks its writers, because a thread of its own writes their lines out. When too much is waiting,
 * new lines are dropped and counted. Each write is one line, and is kept or dropped whole.
 *
 * <p>Logback's {@code AsyncAppender} is not used for two reasons. It limits the number of lines and not their bytes. And
 * its thread allocates for each batch, so a heap that is full for a moment can end that thread, and the log with it.
 */
public final class NonBlockingOutput extends OutputStream {
    private static final int MAX_WAITING_BYTES = 8 << 20;
    /** Roughly what a line costs besides its bytes, so that empty ones cannot fill the heap. */
    private static final int LINE_OVERHEAD_BYTES = 32;

    private final String name;
    private final PrintStream target;
    /** The first line stays here until it has been written. */
    private final Queue<byte[]> lines = new ArrayDeque<>();

    private long waitingBytes;
    private long dropped;
    private long reported;

    private NonBlockingOutput(String name, PrintStream target) {
        this.name = name;
        this.target = target;
    }

    public static NonBlockingOutput start(String name, PrintStream target) {
        NonBlockingOutput output = new NonBlockingOutput(name, target);
        Thread thread = new Thread(output::writeLines, name);
        thread.setDaemon(true);
        thread.start();
        return output;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (waitingBytes >= MAX_WAITING_BYTES) {
            dropped++;
            return;
        }
        lines.add(Arrays.copyOfRange(bytes, offset, offset + length));
        waitingBytes += length + LINE_OVERHEAD_BYTES;
        notifyAll();
    }

    public synchronized long dropped() {
        return dropped;
    }

    /** Waits until every line has been passed on, or the time is up. */
    public synchronized void awaitEmpty(Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            while (!lines.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeLines() {
        try {
            while (true) {
                target.writeBytes(awaitLine());
                long lost = finishLine();
                if (lost > 0) {
                    LoggerFactory.getLogger(NonBlockingOutput.class)
                            .atWarn()
                            .addKeyValue("stream", name)
                            .addKeyValue("lines", lost)
                            .log("dropped lines that were not read in time");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized byte[] awaitLine() throws InterruptedException {
        while (lines.isEmpty()) {
            wait();
        }
        return lines.element();
    }

    /** Once the reader has caught up, returns how many lines it has lost since it last did. */
    private synchronized long finishLine() {
        waitingBytes -= lines.remove().length + LINE_OVERHEAD_BYTES;
        if (!lines.isEmpty()) {
            return 0;
        }
        notifyAll();
        long lost = dropped - reported;
        reported = dropped;
        return lost;
    }
}
