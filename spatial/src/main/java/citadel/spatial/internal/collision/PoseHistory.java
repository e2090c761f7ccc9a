package citadel.spatial.internal.collision;

import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.Arrays;

/**
 * The recent and planned poses of one obstacle, as keyframes with straight lines between them. Two keyframes at the same
 * time make a jump. Times are in seconds.
 */
final class PoseHistory {
    /** When there are this many keyframes, the older ones are thinned out. */
    private static final int MAX_KEYS = 128;

    /** A keyframe is its time, the centre and the yaw. */
    private static final int STRIDE = 5;

    /** A move ends this much early, so that one of a whole number of steps does not need another. */
    private static final double ROUNDING = 1e-9;

    private final Obstacle shape;
    private double[] keys = new double[4 * STRIDE];
    private int count;

    PoseHistory(Obstacle shape) {
        this.shape = shape;
    }

    /** Records a move that starts now from the present pose. It replaces the rest of one that is under way. */
    void add(double now, Obstacle from, Obstacle to, double seconds) {
        // Of all the poses at one time, only the first and the last are ever seen.
        while (count > 0 && (time(count - 1) > now || (count > 1 && time(count - 2) == now))) {
            count--;
        }
        forgetBefore(now - Obstacles.HISTORY_SECONDS);
        if (seconds > 0 || count == 0 || time(count - 1) < now) {
            append(now, from);
        }
        append(Math.max(now, now + seconds - ROUNDING), to);
    }

    /** When the last move ends. */
    double end() {
        return time(count - 1);
    }

    /** The pose at a time. Before the first keyframe and after the last, the obstacle stands still. */
    Obstacle at(double time) {
        int next = count;
        while (next > 0 && time(next - 1) > time) {
            next--;
        }
        if (next == 0 || next == count) {
            return pose(Math.max(0, next - 1));
        }
        double fraction = (time - time(next - 1)) / (time(next) - time(next - 1));
        double yaw = yaw(next - 1) + (yaw(next) - yaw(next - 1)) * fraction;
        return shape.at(centre(next - 1).lerp(centre(next), fraction), yaw);
    }

    int count() {
        return count;
    }

    Vec3 centre(int key) {
        return new Vec3(keys[key * STRIDE + 1], keys[key * STRIDE + 2], keys[key * STRIDE + 3]);
    }

    long heapBytes() {
        return (long) Double.BYTES * keys.length;
    }

    private Obstacle pose(int key) {
        return shape.at(centre(key), yaw(key));
    }

    private double time(int key) {
        return keys[key * STRIDE];
    }

    private double yaw(int key) {
        return keys[key * STRIDE + 4];
    }

    private void forgetBefore(double time) {
        int old = 0;
        while (old + 1 < count && time(old + 1) <= time) {
            old++;
        }
        if (old > 0) {
            count -= old;
            System.arraycopy(keys, old * STRIDE, keys, 0, count * STRIDE);
        }
    }

    private void append(double time, Obstacle pose) {
        if (count == MAX_KEYS) {
            thin();
        } else if (count * STRIDE == keys.length) {
            keys = Arrays.copyOf(keys, 2 * keys.length);
        }
        int at = count++ * STRIDE;
        keys[at] = time;
        keys[at + 1] = pose.center().x();
        keys[at + 2] = pose.center().y();
        keys[at + 3] = pose.center().z();
        keys[at + 4] = pose.yaw();
    }

    /** Keeps the newer half as it is, and spreads at most a quarter as many keyframes evenly over the time before. */
    private void thin() {
        int older = MAX_KEYS / 2;
        double spacing = (time(older) - time(0)) / (older / 2.0 - 1);
        int kept = 1;
        for (int key = 1; key < count; key++) {
            if (key >= older || time(key) - time(kept - 1) > spacing) {
                System.arraycopy(keys, key * STRIDE, keys, kept++ * STRIDE, STRIDE);
            }
        }
        count = kept;
    }
}
