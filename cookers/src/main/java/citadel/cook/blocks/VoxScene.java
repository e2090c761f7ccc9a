package citadel.cook.blocks;

import citadel.cook.format.Notes;
import citadel.cook.select.NameList;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    void readNode(VoxChunk chunk) throws MapException {
        int id = chunk.integer();
        if (nodes.put(id, VoxNode.read(chunk)) != null) {
            throw chunk.error("it is a second node with the id " + id);
        }
        checkCount(nodes.size(), chunk);
    }

    void readLayer(VoxChunk chunk) throws MapException {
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

    private static void checkCount(int count, VoxChunk chunk) throws MapException {
        if (count > MAX_NODES) {
            throw chunk.error("the scene has more than the limit of " + MAX_NODES + " nodes", "join some objects");
        }
    }

    /**
     * A transform, a group or a shape of the scene. Of an animation it has the first frame.
     *
     * @param layer {@link #NONE} unless it is a transform on a layer
     * @param model {@link #NONE} unless it is a shape
     */
    @SuppressWarnings("ArrayRecordComponent") // Nodes are never compared, and a group may be large.
    private record VoxNode(
            VoxChunk chunk,
            String name,
            boolean hidden,
            int layer,
            Matrix4dc transform,
            int[] children,
            int model,
            boolean animated) {
        static final int NONE = -1;

        private static final Matrix4dc IDENTITY = new Matrix4d();
        private static final Pattern TRANSLATION = Pattern.compile("(-?[0-9]{1,9}) +(-?[0-9]{1,9}) +(-?[0-9]{1,9})");
        private static final Pattern ROTATION = Pattern.compile("[0-9]{1,3}");

        /** Reads what follows the node's id. */
        static VoxNode read(VoxChunk chunk) throws MapException {
            Map<String, String> attributes = chunk.dictionary();
            String name = attributes.getOrDefault("_name", "");
            boolean hidden = isHidden(attributes);
            if (chunk.id().equals("nTRN")) {
                int[] child = {chunk.integer()};
                chunk.integer(); // Reserved.
                int layer = chunk.integer();
                int frames = chunk.count(4);
                Matrix4dc transform = frames == 0 ? IDENTITY : transform(chunk.dictionary(), chunk);
                return new VoxNode(chunk, name, hidden, layer, transform, child, NONE, frames > 1);
            }
            int count = chunk.count(4);
            if (chunk.id().equals("nSHP")) {
                int model = chunk.integer();
                if (model < 0) {
                    throw chunk.error("it names no model");
                }
                return new VoxNode(chunk, name, hidden, NONE, IDENTITY, new int[0], model, count > 1);
            }
            int[] children = new int[count];
            chunk.bytes(4 * count).asIntBuffer().get(children);
            return new VoxNode(chunk, name, hidden, NONE, IDENTITY, children, NONE, false);
        }

        static boolean isHidden(Map<String, String> attributes) {
            return "1".equals(attributes.get("_hidden"));
        }

        private static Matrix4d transform(Map<String, String> frame, VoxChunk chunk) throws MapException {
            String rotation = frame.get("_r");
            Matrix4d transform = rotation == null ? new Matrix4d() : rotation(rotation.strip(), chunk);
            String translation = frame.getOrDefault("_t", "0 0 0");
            Matcher numbers = TRANSLATION.matcher(translation.strip());
            if (!numbers.matches()) {
                throw chunk.error("the translation " + Messages.quote(translation) + " is not three whole numbers");
            }
            return transform.setTranslation(
                    Integer.parseInt(numbers.group(1)),
                    Integer.parseInt(numbers.group(2)),
                    Integer.parseInt(numbers.group(3)));
        }

        /** Two bits each give the column of the first and second rows' entries, and the next three the rows' signs. */
        private static Matrix4d rotation(String text, VoxChunk chunk) throws MapException {
            int bits = ROTATION.matcher(text).matches() ? Integer.parseInt(text) : 0;
            int first = bits & 3;
            int second = (bits >> 2) & 3;
            if (first == 3 || second == 3 || first == second || bits > 0xff) {
                throw chunk.error("the rotation " + Messages.quote(text) + " is none of the 48 that there are");
            }
            int[] columns = {first, second, 3 - first - second};
            Matrix4d rotation = new Matrix4d().scaling(0);
            for (int row = 0; row < 3; row++) {
                rotation.setRowColumn(row, columns[row], (bits & (16 << row)) == 0 ? 1 : -1);
            }
            return rotation.determineProperties();
        }
    }
}
