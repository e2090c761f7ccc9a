package citadel.server.net;

import java.util.Set;

/** Frames in order, each with a number by which several queues are merged. Not thread-safe. */
public final class FrameQueue {
    /** What the heap spends on a queued frame besides its content. More than a WebSocket header takes. */
    private static final int FRAME_OVERHEAD_BYTES = 32;
    /** A smaller frame is counted once for each receiver, since tracking it would take as much memory as it does. */
    private static final int SHARED_FRAME_BYTES = 128;

    private static final int FIRST_CAPACITY = 4;
    private static final int KEPT_CAPACITY = 64;

    private byte[][] frames = new byte[FIRST_CAPACITY][];
    private long[] numbers = new long[FIRST_CAPACITY];
    private int head;
    private int size;
    private long bytes;

    public static long cost(byte[] frame) {
        return (long) frame.length + FRAME_OVERHEAD_BYTES;
    }

    /** The size of the frame if it has been counted before, else 0. */
    public static long bytesAlsoIn(Set<byte[]> counted, byte[] frame) {
        return frame.length >= SHARED_FRAME_BYTES && !counted.add(frame) ? frame.length : 0;
    }

    public void add(byte[] frame, long number) {
        if (size == frames.length) {
            resize(2 * size);
        }
        int slot = slot(size++);
        frames[slot] = frame;
        numbers[slot] = number;
        bytes += cost(frame);
    }

    /** The queue must not be empty. */
    public byte[] first() {
        return frames[head];
    }

    /** The queue must not be empty. */
    public byte[] remove() {
        byte[] frame = frames[head];
        frames[head] = null;
        head = slot(1);
        bytes -= cost(frame);
        if (--size == 0 && frames.length > KEPT_CAPACITY) {
            resize(KEPT_CAPACITY);
        }
        return frame;
    }

    /** Drops the oldest frames until the rest are within both limits, and returns how many went. */
    public int trim(int maxFrames, long maxBytes) {
        int before = size;
        while (size > maxFrames || bytes > maxBytes) {
            remove();
        }
        return before - size;
    }

    /** The number of the first frame, or the largest long if the queue is empty. */
    public long firstNumber() {
        return size == 0 ? Long.MAX_VALUE : numbers[head];
    }

    int size() {
        return size;
    }

    public long bytes() {
        return bytes;
    }

    public long bytesAlsoIn(Set<byte[]> counted) {
        long shared = 0;
        for (int i = 0; i < size; i++) {
            shared += bytesAlsoIn(counted, frames[slot(i)]);
        }
        return shared;
    }

    private int slot(int index) {
        return (head + index) & (frames.length - 1);
    }

    private void resize(int capacity) {
        byte[][] movedFrames = new byte[capacity][];
        long[] movedNumbers = new long[capacity];
        for (int i = 0; i < size; i++) {
            movedFrames[i] = frames[slot(i)];
            movedNumbers[i] = numbers[slot(i)];
        }
        frames = movedFrames;
        numbers = movedNumbers;
        head = 0;
    }
}
