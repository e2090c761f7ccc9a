package citadel.engine.wire;

import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.PlayerBody;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the frames that let a client run its avatar's body. Their numbers are doubles in map units, since a replay
 * must start from exactly what the server has.
 */
public final class BodyFrames {
    static final int EXACT_VECTOR_BYTES = 3 * Double.BYTES;

    private static final int SETTINGS_BYTES = 3 * Integer.BYTES + 3 + 8 * Double.BYTES + Long.BYTES;
    private static final int STATE_BYTES = 3 * Integer.BYTES + 3 + 3 * EXACT_VECTOR_BYTES + Double.BYTES + Long.BYTES;

    /** What a client sends to move. */
    public enum Mode {
        POSITIONS(0),
        INPUTS(1),
        INTENT(2);

        private final byte code;

        Mode(int code) {
            this.code = (byte) code;
        }
    }

    /**
     * The {@code body_settings} frame.
     *
     * @param centred whether the avatar's position is its centre, and not its feet
     * @param pieces how many pieces of geometry the client may fetch
     */
    public record Settings(
            Mode mode,
            @Nullable GameMap map,
            Frame axes,
            Agent agent,
            PlayerBody.Settings body,
            boolean centred,
            long level,
            int pieces) {

        public byte[] frame(long objectId, int epoch) {
            int flags = (axes.up() == UpAxis.Z ? 1 : 0)
                    | (map != null && map.grid() != null ? 2 : 0)
                    | (map != null && map.layers() != null ? 4 : 0)
                    | (body.fly() ? 8 : 0)
                    | (centred ? 16 : 0)
                    | (body.surf() ? 32 : 0);
            return ActorFrames.whole(Frames.allocate(MessageKind.BODY_SETTINGS, SETTINGS_BYTES)
                    .putInt((int) objectId)
                    .putInt(epoch)
                    .put(mode.code)
                    .put((byte) flags)
                    .put((byte) body.airJumps())
                    .putDouble(axes.unitsPerMeter())
                    .putDouble(body.radius())
                    .putDouble(body.height())
                    .putDouble(body.speed())
                    .putDouble(body.jump())
                    .putDouble(body.gravity())
                    .putDouble(agent.climb())
                    .putDouble(agent.slope())
                    .putLong(level)
                    .putInt(pieces));
        }
    }

    private BodyFrames() {}

    /** The {@code body_state} frame. Only the low byte of {@code teleports} is sent. */
    public static byte[] state(int epoch, long inputSeq, long tick, int teleports, PlayerBody player) {
        Body.Motion motion = player.body().motion();
        ByteBuffer out = Frames.allocate(MessageKind.BODY_STATE, STATE_BYTES)
                .putInt(epoch)
                .putInt((int) inputSeq)
                .putInt((int) tick)
                .put((byte) teleports)
                .put((byte) (motion.grounded() ? 1 : 0))
                .put((byte) player.jumpsLeft());
        putExact(out, motion.centre());
        putExact(out, motion.velocity());
        putExact(out, motion.floor() == null ? Vec3.ZERO : motion.floor());
        return ActorFrames.whole(out.putDouble(motion.level()).putLong(motion.carrier()));
    }

    static void putExact(ByteBuffer out, Vec3 vector) {
        out.putDouble(vector.x()).putDouble(vector.y()).putDouble(vector.z());
    }
}
