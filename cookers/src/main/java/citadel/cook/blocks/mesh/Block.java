package citadel.cook.blocks.mesh;

/**
 * Something solid that a cell can hold.
 *
 * @param skin names its surfaces, and has no {@link #SEPARATOR}
 * @param walkable false to keep its top out of the navmesh
 */
public record Block(BlockShape shape, BlockFacing facing, String skin, boolean walkable) {
    /** In a surface's name, it follows the skin on the faces that are not walked on. */
    public static final String SEPARATOR = ":";

    public static Block cube(String skin) {
        return new Block(BlockShape.BLOCK, BlockFacing.NORTH, skin, true);
    }

    String topSurface() {
        return walkable ? skin : skin + SEPARATOR + "unwalkable";
    }

    /** A bake takes either side of a triangle for ground, and would else find a floor inside every tall solid. */
    String undersideSurface() {
        return skin + SEPARATOR + "underside";
    }
}
