package citadel.cook.blocks.mesh;

/**
 * Something solid that a cell can hold.
 *
 * @param skin names its surfaces, and has no {@link #SEPARATOR}
 * @param walkable false to keep its top out of the navmesh
 */
public record Block(BlockShape shape, BlockFacing facing, String skin, boolean walkable) {
    /** Separates the skin from the suffix in the name of an unwalkable surface, as in {@code Stone:underside}. */
    public static final String SEPARATOR = ":";

    public static Block cube(String skin) {
        return new Block(BlockShape.BLOCK, BlockFacing.NORTH, skin, true);
    }

    String topSurface() {
        return walkable ? skin : skin + SEPARATOR + "unwalkable";
    }

    /**
     * The baker treats both sides of a triangle as ground. Undersides get an unwalkable surface of their own, or it
     * would find a floor inside every tall solid.
     */
    String undersideSurface() {
        return skin + SEPARATOR + "underside";
    }
}
