package citadel.cook.blocks.mesh;

import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import org.joml.Matrix4d;

/** What a block fills of its cell. Each is solid from the cell's floor up to its top. */
public enum BlockShape {
    BLOCK,
    HALF_BLOCK,
    HALF_WALL,
    RAMP,
    STAIRS;

    /** Whether turning the shape changes it, so that it needs a facing. */
    public boolean hasFacing() {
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
