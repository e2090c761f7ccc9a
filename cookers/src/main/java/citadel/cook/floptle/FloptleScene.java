package citadel.cook.floptle;

import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.cook.select.SelectionMatcher;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Joins the flat list of a scene's nodes into its tree. */
final class FloptleScene {
    private static final int MAX_NODES = 200_000;

    /** Floptle applies the transforms of at most this many ancestors. */
    private static final int MAX_ANCESTORS = 64;

    private static final int ROOT = -1;
    private static final int AMBIGUOUS = -2;

    /** A position, a rotation and a scale, stored separately. They must not be modified. */
    record FloptleTransform(Vector3d position, Quaterniond rotation, Vector3d scale) {
        static FloptleTransform of(Value node) throws MapException {
            Value transform = node.get("transform");
            Quaterniond rotation = new Quaterniond();
            Value saved = transform.get("rotation");
            if (saved.isPresent()) {
                double[] parts = saved.numbers(4);
                if (!rotation.set(parts[0], parts[1], parts[2], parts[3])
                        .normalize()
                        .isFinite()) {
                    throw saved.error("cannot be all zeros; (0.0, 0.0, 0.0, 1.0) is no turn");
                }
            }
            return new FloptleTransform(
                    Ron.vector(transform.get("translation"), 0), rotation, Ron.vector(transform.get("scale"), 1));
        }

        /** Floptle combines part by part, so a turned child of a stretched parent is not sheared as a matrix would be. */
        FloptleTransform under(FloptleTransform parent) {
            return new FloptleTransform(
                    parent.place(position),
                    new Quaterniond(parent.rotation).mul(rotation),
                    new Vector3d(parent.scale).mul(scale));
        }

        Vector3d place(Vector3d point) {
            return rotation.transform(new Vector3d(point).mul(scale)).add(position);
        }

        FloptleTransform unscaled() {
            return new FloptleTransform(position, rotation, new Vector3d(1));
        }

        Matrix4d matrix() {
            return new Matrix4d().translationRotateScale(position, rotation, scale);
        }
    }

    /**
     * A node with its world transform.
     *
     * @param disabled whether it or an ancestor is switched off
     * @param match the user's patterns that its name or an ancestor's matches
     */
    record Node(Value fields, String name, FloptleTransform world, boolean disabled, SelectionMatcher.Match match) {
        String label() {
            return name.isEmpty() ? "the node at " + position() : name;
        }

        /** Its line and column. */
        String position() {
            return fields.called("").place();
        }

        /** Its fields, under the name that messages give it. */
        Value named() {
            return fields.called("node " + Messages.quote(name));
        }

        MapException error(String problem) {
            return named().error(problem);
        }
    }

    private FloptleScene() {}

    static List<Node> place(List<Value> list, SelectionMatcher matcher, LeftOut leftOut) throws MapException {
        if (list.size() > MAX_NODES) {
            throw list.get(MAX_NODES).problem("the scene has more than the limit of " + MAX_NODES + " nodes; split it");
        }
        List<Node> local = new ArrayList<>();
        for (Value fields : list) {
            String name = fields.get("name").text("");
            local.add(new Node(
                    fields,
                    name,
                    FloptleTransform.of(fields),
                    fields.get("disabled").flag(false),
                    matcher.match(name)));
        }
        matcher.checkAllMatched("node");
        int[] parents = parents(local, leftOut);
        List<Node> placed = new ArrayList<>();
        for (int i = 0; i < local.size(); i++) {
            Node node = local.get(i);
            int ancestor = parents[i];
            for (int depth = 0; ancestor != ROOT && depth < MAX_ANCESTORS; depth++) {
                if (ancestor == i) {
                    throw node.error("is its own ancestor; correct its parent_id or parent");
                }
                Node above = local.get(ancestor);
                node = new Node(
                        node.fields,
                        node.name,
                        node.world.under(above.world),
                        node.disabled || above.disabled,
                        node.match.or(above.match));
                ancestor = parents[ancestor];
            }
            placed.add(node);
        }
        return placed;
    }

    private static int[] parents(List<Node> nodes, LeftOut leftOut) throws MapException {
        Map<Long, Integer> byId = new HashMap<>();
        for (int i = 0; i < nodes.size(); i++) {
            Value id = nodes.get(i).fields.get("id");
            if (id.isPresent()) {
                byId.merge(Ron.id(id), i, (first, second) -> AMBIGUOUS);
            }
        }
        int[] parents = new int[nodes.size()];
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            Value id = node.fields.get("parent_id");
            Value index = node.fields.get("parent");
            parents[i] = ROOT;
            if (id.isPresent()) {
                parents[i] = byId.getOrDefault(Ron.id(id), ROOT);
            } else if (index.isPresent() && Ron.id(index) < nodes.size()) {
                parents[i] = (int) Ron.id(index);
            }
            if (parents[i] == AMBIGUOUS) {
                throw node.error("has a parent_id that is the id of two nodes; give each an id of its own");
            }
            if (parents[i] == ROOT && (id.isPresent() || index.isPresent())) {
                leftOut.add(node::label, FloptleFormat.NO_PARENT);
            }
        }
        return parents;
    }
}
