package citadel.cook.vixen;

import citadel.cook.mesh.NameList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The entities whose geometry is not in the map, by reason. Not thread-safe. */
final class LeftOut {
    static final String NOT_CHOSEN = "as include and exclude choose";
    static final String MODEL = "a model or an asset with no !BoxCollision";
    static final String UNKNOWN_KIND = "a kind of shape that is not known";
    static final String DAMAGED = "the damaged faces of a mesh, which the editor drops too";
    static final String NO_AREA = "a shape with no area, or a boolean that leaves nothing";
    static final String SPAWN_SHAPE = "the !PrimitiveShape that shows a spawn point";

    private static final int MAX_LISTED_NAMES = 40;

    private final Map<String, NameList> byReason = new LinkedHashMap<>();

    void add(Entity entity, String reason) {
        byReason.computeIfAbsent(reason, unused -> new NameList(MAX_LISTED_NAMES))
                .add(entity.name());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        byReason.forEach((reason, names) -> lines.add("left out " + names.count() + " (" + reason + "): " + names));
        return lines;
    }
}
