package citadel.cook.blocks;

import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** One grid of voxels, which a scene may place many times. */
final class VoxModel {
    private static final int MAX_SIDE = 256;

    /**
     * The block for each colour index. Its skin is named after the colour, since the index that a file stores is not the
     * one that the editor shows once a palette has been rearranged.
     */
    static final class Colours {
        private static final int COUNT = 256;
        private static final int FIRST_RAMP = 216;
        private static final int[] RAMP_LEVELS = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
        private static final int[] RAMP_HUES = {0x010000, 0x000100, 0x000001, 0x010101};

        /** For a file with no palette. */
        static final Colours DEFAULT = new Colours(Colours::defaultColour);

        private final Block[] blocks = new Block[COUNT];

        private Colours(IntUnaryOperator rgbOfIndex) {
            for (int index = 1; index < COUNT; index++) {
                blocks[index] = Block.cube(String.format("color_%06x", rgbOfIndex.applyAsInt(index)));
            }
        }

        /** The chunk's first colour is that of index 1. */
        static Colours read(VoxChunk chunk) throws MapException {
            ByteBuffer rgba = chunk.bytes(4 * (COUNT - 1));
            return new Colours(index -> Integer.reverseBytes(rgba.getInt(4 * (index - 1))) >>> 8);
        }

        Block block(int index) {
            return blocks[index];
        }

        /** The web-safe colours from white down, without black, and then ramps of red, green, blue and grey. */
        private static int defaultColour(int index) {
            if (index >= FIRST_RAMP) {
                int place = index - FIRST_RAMP;
                return RAMP_HUES[place / RAMP_LEVELS.length] * RAMP_LEVELS[place % RAMP_LEVELS.length];
            }
            int digits = FIRST_RAMP - index;
            return 0x33 * (((digits / 36) << 16) | ((digits / 6 % 6) << 8) | (digits % 6));
        }
    }

    private final VoxChunk chunk;
    private final Vector3d pivot;

    /** X, y, z and a colour index, a byte each. */
    private final ByteBuffer voxels;

    VoxModel(VoxChunk size, VoxChunk xyzi) throws MapException {
        chunk = xyzi;
        pivot = new Vector3d(size.integer(), size.integer(), size.integer())
                .div(2)
                .floor();
        voxels = xyzi.bytes(4 * xyzi.count(4));
    }

    int voxelCount() {
        return voxels.limit() / 4;
    }

    /** A scene places a model by its middle, which is rounded down to a corner between voxels. */
    Matrix4d placedByMiddle(Matrix4dc placement) {
        return new Matrix4d(placement).translate(-pivot.x, -pivot.y, -pivot.z);
    }

    /** Adds its voxels, joined into runs along X. {@code toCells} turns by right angles and moves by whole cells. */
    void addTo(BlockWorld world, Matrix4dc toCells, Colours colours) throws MapException {
        Vector3d least = new Vector3d();
        toCells.transformAab(0, 0, 0, MAX_SIDE, MAX_SIDE, MAX_SIDE, least, new Vector3d());
        int[] sorted = sortedVoxels(new Matrix4d(toCells).translateLocal(-least.x, -least.y, -least.z));
        for (int i = 0; i < sorted.length; ) {
            int first = sorted[i++];
            int length = 1;
            for (; i < sorted.length && field(first, 1) + length < MAX_SIDE; i++, length++) {
                if (sorted[i] != first + (length << 8)) {
                    break;
                }
            }
            if (field(first, 0) != 0) {
                Vector3d at = new Vector3d(field(first, 1), field(first, 3), field(first, 2)).add(least);
                world.add(run(at, length), colours.block(field(first, 0)));
            }
        }
    }

    /** Packs y, z, x and the colour into an int, from the highest byte down. */
    private int[] sortedVoxels(Matrix4dc toBytes) {
        int[] packed = new int[voxelCount()];
        Vector3d middle = new Vector3d();
        for (int i = 0; i < packed.length; i++) {
            int voxel = voxels.getInt(4 * i);
            toBytes.transformPosition(middle.set(field(voxel, 0) + 0.5, field(voxel, 1) + 0.5, field(voxel, 2) + 0.5));
            packed[i] = ((int) middle.y << 24) | ((int) middle.z << 16) | ((int) middle.x << 8) | field(voxel, 3);
        }
        Arrays.sort(packed);
        return packed;
    }

    private CellBox run(Vector3d at, int length) throws MapException {
        if (Math.abs(at.get(at.maxComponent())) > CellBox.REACH || at.x + length - 1 > CellBox.REACH) {
            throw chunk.error(
                    "the model lies past the limit of " + CellBox.REACH + " voxels from the origin", "move it nearer");
        }
        int x = (int) at.x;
        int y = (int) at.y;
        int z = (int) at.z;
        return new CellBox(x, y, z, x + length, y + 1, z + 1);
    }

    private static int field(int packed, int index) {
        return (packed >>> (8 * index)) & 0xff;
    }
}
