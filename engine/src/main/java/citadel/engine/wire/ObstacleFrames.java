package citadel.engine.wire;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.nio.ByteBuffer;
import java.util.List;

/** Encodes {@code obstacles} and {@code solids}. An instance collects the entries of one {@code obstacles}, for any client. */
public final class ObstacleFrames {
    private static final int HEADER_BYTES = 9;
    private static final int ENTRY_BYTES = 69;
    private static final int SOLID_BYTES = 16;
    private static final byte REMOVED = 0;
    private static final byte BOX = 1;
    private static final byte CYLINDER = 2;

    /**
     * The cylinder of a solid actor, in centimetres.
     *
     * @param radius 0 if it is no longer solid
     * @param lift how far its position is above its feet
     */
    public record Solid(int objectId, float radius, float height, float lift) {}

    private final UpAxis up;
    private final double cmPerUnit;
    private final int simHz;
    private final ByteBuffer entries;
    private int count;

    /** @param most how many entries there may be, up to 65535 */
    public ObstacleFrames(UpAxis up, double cmPerUnit, int simHz, int most) {
        this.up = up;
        this.cmPerUnit = cmPerUnit;
        this.simHz = simHz;
        entries = ByteBuffer.allocate(most * ENTRY_BYTES);
    }

    public int count() {
        return count;
    }

    public void putRemoval(long id) {
        count++;
        entries.putLong(id).put(REMOVED);
    }

    /**
     * Adds an obstacle with its latest move, in the map's units.
     *
     * @param age the steps since the move began
     */
    public void put(long id, Obstacle from, Obstacle to, long age, double seconds) {
        count++;
        entries.putLong(id);
        if (to instanceof Obstacle.Box box) {
            entries.put(BOX);
            put(box.size());
        } else if (to instanceof Obstacle.Cylinder cylinder) {
            entries.put(CYLINDER);
            put(up.vector(2 * cylinder.radius(), cylinder.height(), 2 * cylinder.radius()));
        }
        entries.putInt((int) Math.min(age, Integer.MAX_VALUE)).putFloat((float) seconds);
        for (Obstacle pose : List.of(from, to)) {
            put(pose.center());
            entries.putDouble(pose.yaw());
        }
    }

    /**
     * Makes the frame for one client.
     *
     * @param tick by the clock of that client's snapshots
     * @param reset whether the client must first forget the obstacles that it has
     */
    public byte[] frame(long tick, boolean reset) {
        return Frames.allocate(MessageKind.OBSTACLES, HEADER_BYTES + entries.position())
                .putInt((int) tick)
                .put((byte) simHz)
                .put((byte) (up == UpAxis.Y ? 1 : 2))
                .put((byte) (reset ? 1 : 0))
                .putShort((short) count)
                .put(entries.array(), 0, entries.position())
                .array();
    }

    /** There may be up to 65535. */
    public static byte[] solids(List<Solid> solids) {
        ByteBuffer body =
                ByteBuffer.allocate(Short.BYTES + solids.size() * SOLID_BYTES).putShort((short) solids.size());
        for (Solid solid : solids) {
            body.putInt(solid.objectId)
                    .putFloat(solid.radius)
                    .putFloat(solid.height)
                    .putFloat(solid.lift);
        }
        return Frames.allocate(MessageKind.SOLIDS, body.capacity())
                .put(body.flip())
                .array();
    }

    private void put(Vec3 vector) {
        Vec3 cm = vector.times(cmPerUnit);
        entries.putFloat((float) cm.x()).putFloat((float) cm.y()).putFloat((float) cm.z());
    }
}
