package citadel.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Times contestants in turn, round after round, so that a slow moment of the machine falls on all of them. */
final class Race {
    /** Long enough for the JIT compiler to finish with a contestant. */
    private static final long WARM_UP_NANOS = 1_000_000_000;

    /** Keeps results alive, so that the compiler cannot remove the work that made them. */
    static volatile long sink;

    static @Nullable Object kept;

    private Race() {}

    /** Makes an object escape, so that it is really built and stays alive until this call. */
    static void keep(@Nullable Object result) {
        kept = result;
    }

    /** Each contestant runs once a round and returns its nanoseconds. Returns the median of each. */
    static double[] medians(int rounds, List<LongSupplier> contestants) {
        List<List<Long>> times = new ArrayList<>();
        contestants.forEach(contestant -> times.add(new ArrayList<>()));
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < contestants.size(); i++) {
                times.get(i).add(contestants.get(i).getAsLong());
            }
        }
        return times.stream()
                .mapToDouble(
                        each -> median(each.stream().mapToLong(Long::longValue).toArray()))
                .toArray();
    }

    static double[] warmMedians(int rounds, List<LongSupplier> contestants) {
        contestants.forEach(Race::warmUp);
        return medians(rounds, contestants);
    }

    static void warmUp(LongSupplier contestant) {
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
            sink = contestant.getAsLong();
        }
    }

    /** Makes a contestant of work that runs in this process and returns anything that depends on all of it. */
    static LongSupplier timed(LongSupplier work) {
        return () -> {
            long start = System.nanoTime();
            sink = work.getAsLong();
            return System.nanoTime() - start;
        };
    }

    static double median(long[] values) {
        long[] sorted = values.clone();
        Arrays.sort(sorted);
        return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2.0;
    }
}
