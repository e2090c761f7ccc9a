package citadel.cook.blocks;

import citadel.cook.format.Notes;
import citadel.cook.select.NameList;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/** The scene graph, which says where models stand and which of them show. */
final class VoxScene {
    private static final int MAX_NODES = 500_000;
    private static final int MAX_DEPTH = 256;
    private static final int ROOT = 0;

    /** A model, with the transform from its own coordinates to the world's. */
    record Placed(VoxModel model, Matrix4dc transform) {}

    private final Map<Integer, VoxNode> nodes = new HashMap<>();
    private final Set<Integer> hiddenLayers = new HashSet<>();
    private final List<Placed> placed = new ArrayList<>();
    private final NameList hidden = new NameList(5);
    private boolean animated;
    private int visits;

    void readNode(Chunk chunk) throws MapException {
        int id = chunk.integer();
        if (nodes.put(id, VoxNode.read(chunk)) != null) {
            throw chunk.error("it is a second node with the id " + id);
        }
        checkCount(nodes.size(), chunk);
    }

    void readLayer(Chunk chunk) throws MapException {
        int id = chunk.integer();
        if (VoxNode.isHidden(chunk.dictionary()) && id != VoxNode.NONE) {
            hiddenLayers.add(id);
        }
    }

    /** Returns the visible models with their transforms. Call it once, after every chunk is read. */
    List<Placed> place(List<VoxModel> models, Notes notes) throws MapException {
        if (nodes.isEmpty()) {
            // Before there were scenes, several models were the frames of an animation.
            animated = models.size() > 1;
            placed.add(new Placed(models.get(0), new Matrix4d()));
        } else {
            VoxNode root = nodes.get(ROOT);
            if (root == null) {
                throw new MapException("the scene has no root, which is node 0; save the file again in MagicaVoxel");
            }
            visit(root, new Matrix4d(), 1, models);
        }
        if (animated) {
            notes.info("the file is animated, and only its first frame is solid");
        }
        if (hidden.count() > 0) {
            notes.info("left out what is hidden, or on a hidden layer: " + hidden
                    + "; show it in MagicaVoxel to make it solid");
        }
        return placed;
    }

    private void visit(VoxNode node, Matrix4dc parent, int depth, List<VoxModel> models) throws MapException {
        checkCount(++visits, node.chunk());
        if (depth > MAX_DEPTH) {
            throw node.chunk()
                    .error("the node holds itself, or is past the limit of " + MAX_DEPTH + " deep", "ungroup it");
        }
        if (node.hidden() || hiddenLayers.contains(node.layer())) {
            hidden.add(node.name().isEmpty() ? "(no name)" : node.name());
            return;
        }
        animated |= node.animated();
        Matrix4d transform = new Matrix4d(parent).mul(node.transform());
        if (node.model() >= models.size()) {
            throw node.chunk().error("it names model " + node.model() + ", which the file lacks");
        }
        if (node.model() != VoxNode.NONE) {
            VoxModel model = models.get(node.model());
            placed.add(new Placed(model, model.placedByMiddle(transform)));
        }
        for (int id : node.children()) {
            VoxNode child = nodes.get(id);
            if (child == null) {
                throw node.chunk().error("it names node " + id + ", which the file lacks");
            }
            visit(child, transform, depth + 1, models);
        }
    }

    private static void checkCount(int count, Chunk chunk) throws MapException {
        if (count > MAX_NODES) {
            throw chunk.error("the scene has more than the limit of " + MAX_NODES + " nodes", "join some objects");
        }
    }
}
