package citadel.cook.vixen;

import citadel.cook.mesh.LeftOut;
import java.util.Set;

/** Why an entity's geometry is not in the map. */
final class Reasons {
    static final String NOT_CHOSEN = "as include and exclude choose";
    static final String MODEL = "a model or an asset with no !BoxCollision";
    static final String DAMAGED = "the damaged faces of a mesh, which the editor drops too";
    static final String NO_AREA = "a shape with no area, or a boolean that leaves nothing";
    static final String SPAWN_SHAPE = "the !PrimitiveShape that shows a spawn point";

    private static final int MAX_LISTED_NAMES = 40;

    private Reasons() {}

    static LeftOut newList() {
        return new LeftOut(MAX_LISTED_NAMES, Set.of(MODEL, DAMAGED, NO_AREA));
    }
}
