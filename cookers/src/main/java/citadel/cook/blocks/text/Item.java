package citadel.cook.blocks.text;

import citadel.cook.blocks.mesh.Block;
import citadel.cook.blocks.mesh.Facing;
import java.util.Map;

/** What a character of the palette stands for. */
sealed interface Item {
    record Solid(Block block) implements Item {}

    /** Takes up a cell of its block map, and adds nothing to the level. */
    record Decoration() implements Item {}

    record Mark(String type, String name, Facing facing, Map<String, Object> properties) implements Item {}
}
