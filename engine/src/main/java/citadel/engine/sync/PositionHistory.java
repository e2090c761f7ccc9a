package citadel.engine.sync;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Where one actor's feet were in recent snapshots. Each entry is a position, with the first and last tick there. The
 * entries are a ring of plain numbers, because a second's worth of objects for every actor would lengthen each young
 * collection.
 */
final class PositionHistory {
    private static final int FROM = 3;
    private static final int TO = 4;
    private static final int STRIDE = 5;

    private double[] ring = new double[STRIDE];
    private int head;
    private int count;

    /** Adds the position at a tick, and forgets what is not needed for {@code oldestTick} or later. */
    void record(Vec3 feet, long tick, long oldestTick) {
        int last = count == 0 ? -1 : slot(count - 1);
        if (last < 0 || ring[last] != feet.x() || ring[last + 1] != feet.y() || ring[last + 2] != feet.z()) {
            if (count * STRIDE == ring.length) {
                grow();
            }
            last = slot(count++);
            ring[last] = feet.x();
            ring[last + 1] = feet.y();
            ring[last + 2] = feet.z();
            ring[last + FROM] = (double) tick;
        }
        ring[last + TO] = (double) tick;
        // The last entry that began by then is still needed, to interpolate from.
        while (count > 1 && ring[slot(1) + FROM] <= oldestTick) {
            head = slot(1);
            count--;
        }
    }

    /** Where an interpolating client shows the feet at a tick, or null if no snapshot had the actor yet. */
    @Nullable
    Vec3 at(double tick) {
        for (int i = count - 1; i >= 0; i--) {
            int entry = slot(i);
            if (ring[entry + FROM] <= tick) {
                Vec3 feet = place(entry);
                double since = tick - ring[entry + TO];
                if (i == count - 1 || since <= 0) {
                    return feet;
                }
                int later = slot(i + 1);
                return feet.lerp(place(later), since / (ring[later + FROM] - ring[entry + TO]));
            }
        }
        return null;
    }

    private Vec3 place(int slot) {
        return new Vec3(ring[slot], ring[slot + 1], ring[slot + 2]);
    }

    private int slot(int index) {
        return (head + index * STRIDE) % ring.length;
    }

    private void grow() {
        double[] larger = new double[2 * ring.length];
        System.arraycopy(ring, head, larger, 0, ring.length - head);
        System.arraycopy(ring, 0, larger, ring.length - head, head);
        ring = larger;
        head = 0;
    }
}
