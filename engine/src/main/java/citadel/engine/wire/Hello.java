package citadel.engine.wire;

import citadel.map.Vec3;
import java.nio.ByteBuffer;

/**
 * The {@code hello} frame, which says how the snapshots after it are encoded.
 *
 * @param sendHz snapshots a second, from 1 to 255
 * @param simHz ticks a second, from 1 to 255
 */
public record Hello(Range positions, Range velocities, int sendHz, int simHz) {
    static final int ROTATION_BITS = 10;

    public byte[] frame() {
        ByteBuffer out = Frames.allocate(MessageKind.HELLO, 2 * Range.BYTES + 3);
        positions.describe(out);
        velocities.describe(out);
        return ActorFrames.whole(
                out.put((byte) ROTATION_BITS).put((byte) sendHz).put((byte) simHz));
    }

    /** A vector outside its range becomes the nearest one inside. */
    public Quantised quantise(Xform xform) {
        Vec3 position = xform.position();
        Vec3 velocity = xform.velocity();
        return new Quantised(
                positions.x.code(position.x()),
                positions.y.code(position.y()),
                positions.z.code(position.z()),
                SmallestThree.pack(xform.rotation(), ROTATION_BITS),
                velocities.x.code(velocity.x()),
                velocities.y.code(velocity.y()),
                velocities.z.code(velocity.z()));
    }
}
