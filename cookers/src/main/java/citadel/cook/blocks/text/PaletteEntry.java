package citadel.cook.blocks.text;

import citadel.cook.blocks.mesh.Block;
import citadel.cook.blocks.mesh.BlockFacing;
import java.util.Map;

/** What a character of the palette stands for. */
sealed interface PaletteEntry {
    record Solid(Block block) implements PaletteEntry {}

    /** Takes up a cell of its block map, and adds nothing to the level. */
    record Decoration() implements PaletteEntry {}

    record Mark(String type, String name, BlockFacing facing, Map<String, Object> properties) implements PaletteEntry {}
}
