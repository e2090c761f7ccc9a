package citadel.cook.godot;

import citadel.cook.format.Notes;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.mesh.NameList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Gathers the nodes whose collision may not be what their author meant, into one warning for each cause. */
final class NodeWarnings {
    private static final int MAX_LISTED_NAMES = 20;

    private final Map<String, Set<SceneNode>> byCause = new LinkedHashMap<>();

    void add(SceneNode node, String cause) {
        byCause.computeIfAbsent(cause, unused -> new LinkedHashSet<>()).add(node);
    }

    /** An area or a body that is not solid does not keep the static bodies below it from being solid. */
    void addUnread(SceneNode node, String cause) {
        add(
                node,
                "a node under an area or a body that is not solid is left out with any static bodies in it, since "
                        + cause);
    }

    void tell(Notes notes) {
        byCause.forEach((cause, nodes) -> {
            NameList names = new NameList(MAX_LISTED_NAMES);
            // A path can take long to spell, and past the last that is listed only the count matters.
            nodes.forEach(node -> names.add(names.count() < MAX_LISTED_NAMES ? node.path() : ""));
            notes.warn(cause + ": " + names);
        });
    }
}
