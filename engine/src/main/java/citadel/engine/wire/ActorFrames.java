package citadel.engine.wire;

import citadel.map.Vec3;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Encodes the server's reliable frames about single objects: spawns, despawns, assignments, shots and corrections. */
public final class ActorFrames {
    // The causes of a correction.
    private static final byte REFUSED = 0;
    private static final byte PLACED = 1;
    public static final byte TURNED = 2;

    public static final int SPAWN_BYTES = Integer.BYTES + Short.BYTES + Long.BYTES + Xform.BYTES;
    private static final int MAX_BATCH = 0xFFFF;
    private static final byte OWNER_PREDICTED = 0;
    private static final byte ASSIGNED = 0;

    /** The owner is a participant, or 0 for the server. */
    public record Spawn(long objectId, int archetype, long owner, Xform xform) {
        private ByteBuffer put(ByteBuffer out) {
            xform.put(out.putInt((int) objectId).putShort((short) archetype).putLong(owner));
            return out;
        }
    }

    private ActorFrames() {}

    public static byte[] spawn(Spawn spawn) {
        return spawn.put(Frames.allocate(MessageKind.SPAWN, SPAWN_BYTES)).array();
    }

    /** Returns one frame, even for no spawns. It returns several if the count would not fit in 16 bits. */
    public static List<byte[]> spawnBatches(List<Spawn> spawns) {
        List<byte[]> frames = new ArrayList<>();
        int first = 0;
        do {
            List<Spawn> batch = spawns.subList(first, Math.min(spawns.size(), first + MAX_BATCH));
            ByteBuffer out = Frames.allocate(MessageKind.SPAWNS, Short.BYTES + batch.size() * SPAWN_BYTES)
                    .putShort((short) batch.size());
            for (Spawn spawn : batch) {
                spawn.put(out);
            }
            frames.add(whole(out));
            first += MAX_BATCH;
        } while (first < spawns.size());
        return frames;
    }

    public static byte[] despawn(long objectId) {
        return Frames.allocate(MessageKind.DESPAWN, Integer.BYTES)
                .putInt((int) objectId)
                .array();
    }

    /** Tells a client that it drives an object by inputs, and predicts it. */
    public static byte[] assignment(long objectId, long owner, int epoch, int generation) {
        return Frames.allocate(MessageKind.ASSIGNMENT, 20)
                .putInt((int) objectId)
                .put(OWNER_PREDICTED)
                .putLong(owner)
                .putInt(epoch)
                .putShort((short) generation)
                .put(ASSIGNED)
                .array();
    }

    /** For a miss, the id and the point are zero. */
    public static byte[] shotResult(long inputSeq, long objectId, Vec3 point, long rewindTick) {
        ByteBuffer out = Frames.allocate(MessageKind.SHOT_RESULT, 13 + Xform.VECTOR_BYTES)
                .putInt((int) inputSeq)
                .put((byte) (objectId == 0 ? 0 : 1))
                .putInt((int) objectId);
        Xform.putVector(out, point);
        return whole(out.putInt((int) rewindTick));
    }

    /** With {@code placed} the server has moved the avatar; without, it has refused a move. */
    public static byte[] correction(long objectId, Xform xform, boolean placed) {
        return correction(objectId, xform, placed ? PLACED : REFUSED);
    }

    /** A correction of which the client takes only the rotation. */
    public static byte[] turn(long objectId, Xform xform) {
        return correction(objectId, xform, TURNED);
    }

    private static byte[] correction(long objectId, Xform xform, byte cause) {
        ByteBuffer out = Frames.allocate(MessageKind.CORRECTION, Integer.BYTES + Xform.BYTES + 1)
                .putInt((int) objectId);
        xform.put(out);
        return whole(out.put(cause));
    }

    /** Tells an avatar's owner to add to its velocity, in centimetres a second. */
    public static byte[] impulse(long objectId, Vec3 velocity) {
        ByteBuffer out = Frames.allocate(MessageKind.IMPULSE, Integer.BYTES + Xform.VECTOR_BYTES)
                .putInt((int) objectId);
        Xform.putVector(out, velocity);
        return whole(out);
    }

    /** Tells an avatar's owner that the server decides its y coordinate. */
    public static byte[] heightKept(long objectId) {
        return whole(Frames.allocate(MessageKind.HEIGHT_KEPT, Integer.BYTES).putInt((int) objectId));
    }

    static byte[] whole(ByteBuffer frame) {
        assert frame.arrayOffset() == 0 && !frame.hasRemaining();
        return frame.array();
    }
}
