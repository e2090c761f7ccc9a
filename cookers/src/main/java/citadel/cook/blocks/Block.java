package citadel.cook.blocks;

import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import org.joml.Matrix4d;

/**
 * Something solid that a cell can hold.
 *
 * @param skin names its surfaces, and has no {@link #SEPARATOR}
 * @param walkable false to keep its top out of the navmesh
 */
record Block(BlockShape shape, BlockFacing facing, String skin, boolean walkable) {
    /** Separates the skin from the suffix in the name of an unwalkable surface, as in {@code Stone:underside}. */
    static final String SEPARATOR = ":";

    static Block cube(String skin) {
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

    /** One of the four directions that a block can face. North is -Z and east is +X. */
    enum BlockFacing {
        NORTH(0),
        EAST(-90),
        SOUTH(180),
        WEST(90);

        private final int degrees;

        BlockFacing(int degrees) {
            this.degrees = degrees;
        }

        /** The turn about +Y, in radians, that takes north to this. */
        double angle() {
            return Math.toRadians(degrees);
        }
    }

    /** What a block fills of its cell. Each is solid from the cell's floor up to its top. */
    enum BlockShape {
        BLOCK,
        HALF_BLOCK,
        HALF_WALL,
        RAMP,
        STAIRS;

        /** Whether turning the shape changes it, so that it needs a facing. */
        boolean hasFacing() {
            return this != BLOCK && this != HALF_BLOCK;
        }

        /** In a cell of size 1 that is centred on the origin, with its high side towards {@code facing}. */
        Solid solid(BlockFacing facing, int steps) {
            Solid southward = switch (this) {
                case BLOCK -> Solids.box(1, 1, 1);
                case HALF_BLOCK -> Solids.box(1, 0.5, 1).transformed(new Matrix4d().translation(0, -0.25, 0));
                case HALF_WALL -> Solids.box(1, 1, 0.5).transformed(new Matrix4d().translation(0, 0, 0.25));
                case RAMP -> Solids.wedge(1, 1, 1);
                case STAIRS -> Solids.stairs(1, 1, 1, steps);
            };
            return southward.transformed(new Matrix4d().rotationY(facing.angle() - BlockFacing.SOUTH.angle()));
        }
    }
}
