package citadel.engine.wire;

/** An {@link Xform} as the codes that a snapshot carries. One is shared by every client that is sent it. */
public record Quantised(int x, int y, int z, long rotation, int velocityX, int velocityY, int velocityZ) {
    // The bits of an update's mask.
    public static final int VELOCITY = 1;
    public static final int ROTATION = 2;
    public static final int POSITION = 4;
    public static final int ALL = POSITION | ROTATION | VELOCITY;

    /** The mask of the fields that are not the same in both. */
    public int differences(Quantised other) {
        boolean moved = x != other.x || y != other.y || z != other.z;
        boolean accelerated =
                velocityX != other.velocityX || velocityY != other.velocityY || velocityZ != other.velocityZ;
        return (moved ? POSITION : 0) | (rotation != other.rotation ? ROTATION : 0) | (accelerated ? VELOCITY : 0);
    }
}
