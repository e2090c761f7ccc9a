package citadel.cook.blocks.mesh;

/** One of the four directions that a block can face. North is -Z and east is +X. */
public enum BlockFacing {
    NORTH(0),
    EAST(-90),
    SOUTH(180),
    WEST(90);

    private final int degrees;

    BlockFacing(int degrees) {
        this.degrees = degrees;
    }

    /** The turn about +Y, in radians, that takes north to this. */
    public double angle() {
        return Math.toRadians(degrees);
    }
}
