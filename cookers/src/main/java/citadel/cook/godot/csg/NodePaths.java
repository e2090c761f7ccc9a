package citadel.cook.godot.csg;

import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.tree.SceneNode;
import citadel.map.MapException;
import org.jspecify.annotations.Nullable;

/** Follows the NodePath that a property holds. */
final class NodePaths {
    private NodePaths() {}

    /** Null if no node is there. The editor writes paths from the node itself, and only those are read. */
    static @Nullable SceneNode follow(SceneNode from, String path) throws MapException {
        if (path.startsWith("/") || path.contains("%")) {
            throw new UnresolvedException(
                    "its path_node does not start at the node itself; assign it again in the inspector");
        }
        SceneNode node = path.isEmpty() ? null : from;
        for (String step : path.split("/", -1)) {
            if (node != null && !step.isEmpty() && !step.equals(".")) {
                node = step.equals("..") ? node.parent() : node.child(step);
            }
        }
        return node;
    }
}
