package citadel.system.movement;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;

/** One direction of a slow link. As on TCP, nothing overtakes, so what waits behind a late frame arrives with it. */
final class DelayLine<T> {
    static final double LONGEST = 0.3;

    private record Waiting<T>(T item, double due) {}

    private final Queue<Waiting<T>> waiting = new ArrayDeque<>();
    private final Random random;
    private final double least;

    /** Each item takes the least delay and up to 50 ms more. One in fifty takes {@link #LONGEST}. In seconds. */
    DelayLine(Random random, double least) {
        this.random = random;
        this.least = least;
    }

    void add(T item, double now) {
        waiting.add(new Waiting<>(item, now + (random.nextInt(50) == 0 ? LONGEST : least + random.nextDouble(0.05))));
    }

    void deliver(double now, Consumer<T> receiver) {
        while (!waiting.isEmpty() && waiting.element().due <= now) {
            receiver.accept(waiting.remove().item);
        }
    }
}
