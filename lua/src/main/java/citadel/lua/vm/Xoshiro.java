package citadel.lua.vm;

import java.util.random.RandomGenerator;

/** The generator xoshiro256** of Blackman and Vigna, seeded so that {@code math.random} gives what it gives in Lua 5.4. */
final class Xoshiro implements RandomGenerator {
    private static final int DISCARDED_VALUES = 16;

    private long s0;
    private long s1 = 0xFF;
    private long s2;
    private long s3;

    Xoshiro(long first, long second) {
        s0 = first;
        s2 = second;
        for (int i = 0; i < DISCARDED_VALUES; i++) {
            nextLong();
        }
    }

    @Override
    public long nextLong() {
        long result = Long.rotateLeft(s1 * 5, 7) * 9;
        long shifted = s1 << 17;
        s2 ^= s0;
        s3 ^= s1;
        s1 ^= s2;
        s0 ^= s3;
        s2 ^= shifted;
        s3 = Long.rotateLeft(s3, 45);
        return result;
    }

    /** A number from 0 to {@code most}, both included. Both are unsigned. */
    long nextUpTo(long most) {
        long mask = most == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(most);
        long value = nextLong() & mask;
        while (Long.compareUnsigned(value, most) > 0) {
            value = nextLong() & mask;
        }
        return value;
    }
}
