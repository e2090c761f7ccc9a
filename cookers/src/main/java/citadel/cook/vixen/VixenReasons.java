package citadel.cook.vixen;

import citadel.cook.mesh.LeftOut;
import citadel.map.Note;

/** Why an entity's geometry is not in the map. */
final class VixenReasons {
    static final Note NOT_CHOSEN = Note.info("as include and exclude choose");
    static final Note MODEL = Note.warning("a model or an asset with no !BoxCollision");
    static final Note DAMAGED = Note.warning("the damaged faces of a mesh, which the editor drops too");
    static final Note NO_AREA = Note.warning("a shape with no area, or a boolean that leaves nothing");
    static final Note SPAWN_SHAPE = Note.info("the !PrimitiveShape that shows a spawn point");

    private static final int MAX_LISTED_NAMES = 40;

    private VixenReasons() {}

    static LeftOut newList() {
        return new LeftOut(MAX_LISTED_NAMES);
    }
}
