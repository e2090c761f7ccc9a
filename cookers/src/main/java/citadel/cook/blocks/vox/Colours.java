package citadel.cook.blocks.vox;

import citadel.cook.blocks.mesh.Block;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

/**
 * The block for each colour index. Its skin is named after the colour, since the index that a file stores is not the
 * one that the editor shows once a palette has been rearranged.
 */
final class Colours {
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
    static Colours read(Chunk chunk) throws MapException {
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
