package citadel.engine.wire;

import citadel.map.Vec3;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's frame about movement. Its floats are unchecked, so they may be infinite or NaN. */
public sealed interface SyncRequest {
    /** Asks for snapshots. */
    record Subscribe() implements SyncRequest {}

    /** Says what else of its present room the client wants to be told of, as a sum of the topics below. */
    record Watch(int topics) implements SyncRequest {
        public static final int OBSTACLES = 1;
        public static final int PROPERTIES = 2;
        public static final int BODY = 4;
    }

    /** Asks for one piece of the level's geometry. */
    record Geometry(long piece) implements SyncRequest {}

    /** Acknowledges a snapshot. Only the newest snapshot can become the base, so the history bits are ignored. */
    record Ack(long snapshotId) implements SyncRequest {}

    /** Asks for an avatar. */
    record Announce(int archetype, Xform xform) implements SyncRequest {}

    /** Reports where the client has moved its avatar. */
    record Move(long objectId, Xform xform) implements SyncRequest {}

    /**
     * A batch of inputs for a predicted avatar.
     *
     * @param ackedId 0 for none
     * @param lastSeenId the snapshot that the client was showing, or 0
     */
    record Inputs(long ackedId, long lastSeenId, List<Input> inputs) implements SyncRequest {
        private static final int MAX_COUNT = 32;

        private static @Nullable Inputs get(ByteBuffer body) {
            long ackedId = u32(body);
            long lastSeenId = u32(body);
            int count = Byte.toUnsignedInt(body.get());
            if (count > MAX_COUNT) {
                return null;
            }
            List<Input> inputs = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                inputs.add(Input.get(body));
            }
            return new Inputs(ackedId, lastSeenId, inputs);
        }
    }

    /**
     * One step of a predicted avatar: {@code velocity} for {@code seconds}, and perhaps a shot.
     *
     * @param facing a simulated player's yaw in radians, or NaN if the input has none
     */
    record Input(
            long seq,
            double seconds,
            long objectId,
            int epoch,
            Vec3 velocity,
            boolean jump,
            double facing,
            @Nullable Shot shot) {
        private static final int FIRES = 1;
        private static final int JUMPS = 2;
        private static final int FACES = 4;

        private static Input get(ByteBuffer body) {
            long seq = u32(body);
            skip(body, Integer.BYTES); // The client's own tick
            double seconds = body.getFloat();
            long objectId = u32(body);
            int epoch = body.getInt();
            Vec3 velocity = Xform.getVector(body);
            int flags = body.get();
            int dataBytes = Short.toUnsignedInt(body.getShort());
            boolean faces = (flags & FACES) != 0 && dataBytes >= Float.BYTES;
            double facing = faces ? body.getFloat() : Double.NaN;
            skip(body, faces ? dataBytes - Float.BYTES : dataBytes);
            Shot shot = (flags & FIRES) != 0 ? new Shot(Xform.getVector(body), Xform.getVector(body)) : null;
            return new Input(seq, seconds, objectId, epoch, velocity, (flags & JUMPS) != 0, facing, shot);
        }
    }

    /**
     * A shot that is not part of an input.
     *
     * @param shotId the client's own number, which comes back in the result
     * @param seenId the client's newest snapshot, or 0
     * @param behind how many seconds before that snapshot it was drawing the others
     */
    record Fire(long shotId, long objectId, long seenId, double behind, Shot shot) implements SyncRequest {}

    /** The direction may have any length. */
    record Shot(Vec3 origin, Vec3 direction) {}

    /** Returns null for another kind, or a body that is cut short or counts too many inputs. Spare bytes are ignored. */
    static @Nullable SyncRequest parse(int kind, ByteBuffer body) {
        try {
            return switch (kind) {
                case MessageKind.SUBSCRIBE -> new Subscribe();
                case MessageKind.WATCH -> new Watch(Byte.toUnsignedInt(body.get()));
                case MessageKind.GEOMETRY -> new Geometry(u32(body));
                case MessageKind.INPUTS -> Inputs.get(body);
                case MessageKind.ACKNOWLEDGE -> new Ack(body.getLong() >>> Integer.SIZE);
                case MessageKind.ANNOUNCE -> new Announce(Short.toUnsignedInt(body.getShort()), Xform.get(body));
                case MessageKind.MOVE -> new Move(u32(body), Xform.get(body));
                case MessageKind.SHOT ->
                    new Fire(
                            u32(body),
                            u32(body),
                            u32(body),
                            body.getFloat(),
                            new Shot(Xform.getVector(body), Xform.getVector(body)));
                default -> null;
            };
        } catch (BufferUnderflowException e) {
            return null;
        }
    }

    private static long u32(ByteBuffer body) {
        return Integer.toUnsignedLong(body.getInt());
    }

    private static void skip(ByteBuffer body, int bytes) {
        if (bytes > body.remaining()) {
            throw new BufferUnderflowException();
        }
        body.position(body.position() + bytes);
    }
}
