package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.damaged;
import static citadel.cook.gltf.GltfFile.indices;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.format.Notes;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;

/** Flattens a file's scene, without recursion so that a hierarchy may be of any depth. */
final class GltfScene {
    static final int NO_PARENT = -1;

    private static final int MAX_NODES = 1_000_000;
    private static final int MAX_NAME_CHARS = 1000;

    /**
     * A node with its world transform.
     *
     * @param index its number in the file
     * @param name its own name, else its mesh's, else empty
     * @param parent the position of its parent in the flat list, which is before its own
     */
    record Node(Value item, int index, String name, int parent, Matrix4d world) {
        String label() {
            return name.isEmpty() ? "node " + index : name;
        }
    }

    private record Pending(int index, int parent) {}

    private GltfScene() {}

    /** The nodes of the default scene, depth first. A file with no scenes gives all its nodes. */
    static List<Node> flatten(Value root, Notes notes) throws MapException {
        if (root.get("nodes").size() > MAX_NODES) {
            throw new MapException("more than the limit of 1 million nodes; join meshes or split the level");
        }
        int scenes = root.get("scenes").size();
        if (scenes == 0) {
            return all(root);
        }
        Value scene = at(root, "scenes", integer(root, "scene", 0));
        if (scenes > 1) {
            notes.info("used " + scene.place() + ", the default of the file's " + scenes + " scenes");
        }
        return walk(root, indices(scene, "nodes"));
    }

    /** The nodes of the whole file, depth first. */
    static List<Node> all(Value root) throws MapException {
        int count = root.get("nodes").size();
        List<Node> nodes = walk(root, parentless(root, count));
        if (nodes.size() < count) {
            throw damaged(root, "some nodes are their own ancestors");
        }
        return nodes;
    }

    /** Rotations are normalised, since those of quantised instances are only nearly of unit length. */
    static Matrix4d compose(double[] translation, double[] rotation, double[] scale) {
        Quaterniond turn = new Quaterniond(rotation[0], rotation[1], rotation[2], rotation[3]);
        return new Matrix4d()
                .translate(translation[0], translation[1], translation[2])
                .rotate(turn.lengthSquared() == 0 ? turn.identity() : turn.normalize())
                .scale(scale[0], scale[1], scale[2]);
    }

    private static int[] parentless(Value root, int count) throws MapException {
        BitSet children = new BitSet();
        for (int i = 0; i < count; i++) {
            IntStream.of(indices(at(root, "nodes", i), "children"))
                    .filter(child -> child < count)
                    .forEach(children::set);
        }
        return IntStream.range(0, count).filter(node -> !children.get(node)).toArray();
    }

    private static List<Node> walk(Value root, int[] tops) throws MapException {
        List<Node> nodes = new ArrayList<>();
        BitSet visited = new BitSet();
        Deque<Pending> stack = new ArrayDeque<>();
        push(stack, tops, NO_PARENT);
        while (!stack.isEmpty()) {
            Pending next = stack.pop();
            Value item = at(root, "nodes", next.index());
            if (visited.get(next.index())) {
                throw damaged(item, "it is its own ancestor, or has two parents");
            }
            visited.set(next.index());
            Matrix4d world = local(item);
            if (next.parent() != NO_PARENT) {
                world = new Matrix4d(nodes.get(next.parent()).world()).mul(world);
            }
            push(stack, indices(item, "children"), nodes.size());
            nodes.add(new Node(item, next.index(), name(root, item), next.parent(), world));
        }
        return nodes;
    }

    private static void push(Deque<Pending> stack, int[] indices, int parent) {
        for (int i = indices.length - 1; i >= 0; i--) {
            stack.push(new Pending(indices[i], parent));
        }
    }

    private static String name(Value root, Value node) throws MapException {
        String name = GltfFile.name(node);
        if (name.isEmpty() && node.has("mesh")) {
            name = GltfFile.name(at(root, "meshes", integer(node, "mesh")));
        }
        if (name.length() > MAX_NAME_CHARS) {
            throw node.problem("its name is longer than the limit of " + MAX_NAME_CHARS + " characters; shorten it");
        }
        return name;
    }

    static Matrix4d local(Value node) throws MapException {
        if (node.has("matrix")) {
            return new Matrix4d().set(node.get("matrix").vector(new double[16]));
        }
        return compose(
                node.get("translation").vector(0, 0, 0),
                node.get("rotation").vector(0, 0, 0, 1),
                node.get("scale").vector(1, 1, 1));
    }
}
