package citadel.cook.godot;

import citadel.cook.mesh.LeftOut;
import java.util.Set;

/** Why a collider is not in the map. */
final class Reasons {
    static final String EXCLUDED = "citadel_export_collision is false";
    static final String DISABLED = "disabled";
    static final String AREA = "part of an area";
    static final String MOVING = "part of a moving body";
    static final String NO_BODY = "not a direct child of a body";
    static final String NO_AREA = "no shape, or one with no area";
    static final String NO_PLACE = "a marker under a node that was not found";
    static final String NOT_FOUND = "the exclusion of a node that was not found in its model, which excludes nothing";
    static final String NOT_PLAIN = "a marker's metadata that is not text, a finite number or a Boolean";
    static final String NO_SCRIPT = "whatever a missing script would make";

    private static final int MAX_LISTED_NAMES = 1000;

    private Reasons() {}

    static LeftOut newList() {
        return new LeftOut(MAX_LISTED_NAMES, Set.of(NO_BODY, NO_AREA, NO_SCRIPT));
    }
}
