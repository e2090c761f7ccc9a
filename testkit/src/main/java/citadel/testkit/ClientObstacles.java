package citadel.testkit;

import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.testkit.FakePlayer.SeenObstacle;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The obstacles that one client has been told of. Times are the game's, in seconds. */
final class ClientObstacles {
    private static final int REMOVED = 0;
    private static final int BOX = 1;
    private static final int Z_UP = 2;
    /** The wire gives a move's length as a float, which may be a little long. */
    private static final double ROUNDING = 1e-6;

    /** An obstacle's latest move, in centimetres. */
    private record Move(boolean isBox, Vec3 size, double start, double seconds, Pose from, Pose to) {}

    private record Pose(Vec3 center, double yaw) {}

    private final Map<Long, Move> moves = new TreeMap<>();
    private boolean zIsUp;

    void clear() {
        moves.clear();
    }

    void read(ByteBuffer body, double now) {
        int simHz = Byte.toUnsignedInt(body.position(Integer.BYTES).get());
        zIsUp = body.get() == Z_UP;
        if (body.get() != 0) {
            moves.clear();
        }
        for (int left = Short.toUnsignedInt(body.getShort()); left > 0; left--) {
            long id = body.getLong();
            int shape = body.get();
            if (shape == REMOVED) {
                moves.remove(id);
            } else {
                Vec3 size = SnapshotDecoder.readVector(body);
                double start = now - (double) body.getInt() / simHz;
                moves.put(id, new Move(shape == BOX, size, start, body.getFloat(), readPose(body), readPose(body)));
            }
        }
    }

    /** By ascending id, in the map's units. */
    List<SeenObstacle> at(double now, double unitsPerCm) {
        return moves.entrySet().stream()
                .map(entry -> describe(entry.getKey(), entry.getValue(), now, unitsPerCm))
                .toList();
    }

    private SeenObstacle describe(long id, Move move, double now, double unitsPerCm) {
        boolean moving = now - move.start < move.seconds * (1 - ROUNDING);
        double share = moving ? (now - move.start) / move.seconds : 1;
        Vec3 center = move.from.center.lerp(move.to.center, share).times(unitsPerCm);
        double yaw = moving ? move.from.yaw + (move.to.yaw - move.from.yaw) * share : move.to.yaw;
        Vec3 size = move.size.times(unitsPerCm);
        Obstacle shape = move.isBox
                ? new Obstacle.Box(center, size, yaw)
                : new Obstacle.Cylinder(center, size.x() / 2, zIsUp ? size.z() : size.y(), yaw);
        return new SeenObstacle(id, shape, moving);
    }

    private static Pose readPose(ByteBuffer body) {
        return new Pose(SnapshotDecoder.readVector(body), body.getDouble());
    }
}
