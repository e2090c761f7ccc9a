package citadel.testkit;

import citadel.map.Vec3;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Follows the positions in one client's snapshots, in centimetres. docs/reference/protocol.md gives the layout. */
final class SnapshotDecoder {
    private static final int POSITION = 4;
    private static final int ROTATION = 2;
    private static final int VELOCITY = 1;
    private static final int INPUT_SEQ = 8;

    private record Bounds(Vec3 min, Vec3 max, int stepsPerCm) {
        static Bounds read(ByteBuffer in) {
            return new Bounds(readVector(in), readVector(in), in.getInt());
        }
    }

    /** By snapshot id, those that may still be the base of a later one. */
    private final TreeMap<Integer, Map<Integer, Vec3>> snapshots = new TreeMap<>();

    private Bounds positionBounds = new Bounds(Vec3.ZERO, Vec3.ZERO, 1);
    private Bounds velocityBounds = positionBounds;
    private int rotationBits;
    private byte[] body = {};
    private int bit;
    private int appliedInput;

    static Vec3 readVector(ByteBuffer in) {
        return new Vec3(in.getFloat(), in.getFloat(), in.getFloat());
    }

    /** 0 until the first snapshot after a hello. */
    int latestId() {
        return snapshots.isEmpty() ? 0 : snapshots.lastKey();
    }

    /** The number of the client's last input that the server had applied by the latest snapshot. */
    int appliedInput() {
        return appliedInput;
    }

    Map<Integer, Vec3> positions() {
        return snapshots.getOrDefault(latestId(), Map.of());
    }

    void readHello(ByteBuffer in) {
        positionBounds = Bounds.read(in);
        velocityBounds = Bounds.read(in);
        rotationBits = in.get();
        snapshots.clear();
        appliedInput = 0;
    }

    void readSnapshot(byte[] bytes) {
        body = bytes;
        bit = Integer.SIZE; // Skips the tick.
        int id = take(32);
        int baseId = take(32);
        take(8); // The send rate.
        int removals = take(16);
        int updates = take(16);
        Map<Integer, Vec3> positions = new HashMap<>(snapshots.getOrDefault(baseId, Map.of()));
        for (int i = 0; i < removals; i++) {
            positions.remove(take(32));
        }
        for (int i = 0; i < updates; i++) {
            int actor = take(32);
            take(16); // The generation.
            int mask = take(4);
            if ((mask & POSITION) != 0) {
                positions.put(actor, takeVector(positionBounds));
            }
            bit += (mask & ROTATION) == 0 ? 0 : 2 + 3 * rotationBits;
            if ((mask & VELOCITY) != 0) {
                takeVector(velocityBounds);
            }
            if ((mask & INPUT_SEQ) != 0) {
                appliedInput = take(32);
            }
        }
        snapshots.headMap(baseId).clear();
        snapshots.put(id, positions);
    }

    private Vec3 takeVector(Bounds bounds) {
        return new Vec3(
                takeAxis(bounds.min.x(), bounds.max.x(), bounds.stepsPerCm),
                takeAxis(bounds.min.y(), bounds.max.y(), bounds.stepsPerCm),
                takeAxis(bounds.min.z(), bounds.max.z(), bounds.stepsPerCm));
    }

    private double takeAxis(double min, double max, int stepsPerCm) {
        long steps = Math.max(1, Math.round((max - min) * stepsPerCm));
        return min + (double) take(Long.SIZE - Long.numberOfLeadingZeros(steps)) / stepsPerCm;
    }

    private int take(int width) {
        int value = 0;
        for (int end = bit + width; bit < end; bit++) {
            value = value << 1 | (body[bit / 8] >> (7 - bit % 8) & 1);
        }
        return value;
    }
}
