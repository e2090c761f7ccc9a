package citadel.cook.godot;

import citadel.cook.select.LeftOut;
import citadel.map.Note;

/** Why a collider is not in the map. */
final class GodotReasons {
    static final Note EXCLUDED = Note.info("citadel_export_collision is false");
    static final Note DISABLED = Note.info("disabled");
    static final Note AREA = Note.info("part of an area");
    static final Note MOVING = Note.info("part of a moving body");
    static final Note NOT_PROCESSED = Note.info("its process_mode is Disabled");
    static final Note NO_LAYER = Note.info("in no collision layer");
    static final Note OTHER_WORLD =
            Note.warning("the collision of another viewport, which is a world of its own and has less of it");
    static final Note NO_CSG_COLLISION = Note.info("CSG whose use_collision is off");
    static final Note NO_CELLS = Note.info("a GridMap with no cells or no library");
    static final Note BARE_ITEM = Note.info("GridMap cells whose item has no collision shape");
    static final Note NO_ITEM = Note.warning("GridMap cells whose item is not in the library");
    static final Note NO_SHAPE =
            Note.warning("a static body with no shape; set its citadel_export_collision to true to use its meshes");
    static final Note MULTI_MESH = Note.warning("a MultiMesh, which is not read");
    static final Note NO_BODY = Note.warning("not a direct child of a body");
    static final Note NO_AREA = Note.warning("no shape, or one with no area");
    static final Note NO_PLACE = Note.info("a marker under a node that was not found");
    static final Note NOT_FOUND =
            Note.info("the exclusion of a node that was not found in its model, which excludes nothing");
    static final Note NOT_PLAIN = Note.info("a marker's metadata that is not text, a finite number or a Boolean");
    static final Note NO_SCRIPT = Note.warning("whatever a missing script would make");

    /** The start of a warning. Static bodies are solid even under an area or a moving body. */
    static final String UNREAD_BODIES =
            "a node under an area or a body that is not solid is left out with any static bodies in it, since ";

    private static final int MAX_LISTED_NAMES = 1000;

    private GodotReasons() {}

    static LeftOut newList() {
        return new LeftOut(MAX_LISTED_NAMES);
    }
}
