package citadel.engine.session;

import citadel.engine.wire.Frames;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Numbers one session's reliable frames, from 1, and keeps those that the client has not confirmed. Not thread-safe.
 *
 * <p>Overflow rule: the oldest are forgotten, and a client that lacks one of them cannot resume. While all buffers
 * together exceed their share of the heap, a buffer that grows may keep only {@link #SCARCE_BYTES}.
 */
final class ReplayBuffer {
    private static final int SCARCE_BYTES = 8 * 1024;
    /** What the heap spends on a kept frame besides its content. */
    private static final int FRAME_OVERHEAD_BYTES = 32;

    /** The limits that all buffers of one server share. */
    record Budget(int bytesEach, long bytesInAll, AtomicLong used) {}

    private final Queue<byte[]> frames = new ArrayDeque<>();
    private final Budget budget;
    private long lastNumber;
    private long bytes;

    ReplayBuffer(Budget budget) {
        this.budget = budget;
    }

    /** Returns the frame as it goes on the wire. */
    byte[] add(byte[] frame) {
        byte[] numbered = Frames.numbered(++lastNumber, frame);
        frames.add(numbered);
        boolean scarce = charge(cost(numbered)) > budget.bytesInAll();
        long allowed = scarce ? Math.min(SCARCE_BYTES, budget.bytesEach()) : budget.bytesEach();
        while (bytes > allowed) {
            charge(-cost(frames.remove()));
        }
        return numbered;
    }

    /** Forgets the frames up to and including that number. */
    void confirm(long number) {
        while (!frames.isEmpty() && lastNumber - frames.size() < number) {
            charge(-cost(frames.remove()));
        }
    }

    /** Whether that number has been given out, or is 0, and every later frame is still kept. */
    boolean holdsAllAfter(long number) {
        return number <= lastNumber && number >= lastNumber - frames.size();
    }

    void forEach(Consumer<byte[]> action) {
        frames.forEach(action);
    }

    private long charge(long change) {
        bytes += change;
        return budget.used().addAndGet(change);
    }

    private static long cost(byte[] frame) {
        return (long) frame.length + FRAME_OVERHEAD_BYTES;
    }
}
