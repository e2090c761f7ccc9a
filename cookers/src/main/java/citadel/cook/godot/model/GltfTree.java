package citadel.cook.godot.model;

import citadel.cook.gltf.GltfNodes;
import citadel.cook.gltf.GltfNodes.Node;
import citadel.cook.gltf.Physics;
import citadel.cook.gltf.PhysicsShape;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Makes the tree that Godot's GLTFDocument makes of a file, before any hint or setting applies. */
final class GltfTree {
    private static final String SKELETON = "Skeleton3D";

    /** Numbers repeated names from 2, as Godot's glTF reader does across a whole file. */
    static final class UniqueNames {
        private final String separator;
        private final Predicate<String> isReserved;
        private final Set<String> used = new HashSet<>();
        private final Map<String, Integer> lastNumbers = new HashMap<>();

        UniqueNames(String separator, Predicate<String> isReserved) {
            this.separator = separator;
            this.isReserved = isReserved;
        }

        boolean has(String name) {
            return used.contains(name) || isReserved.test(name);
        }

        String take(String wanted) {
            String name = wanted;
            while (has(name)) {
                name = wanted + separator + (1 + lastNumbers.merge(wanted, 1, Integer::sum));
            }
            used.add(name);
            return name;
        }
    }

    private record Skeleton(ModelNode part, UniqueNames boneNames) {}

    private record SkinnedMesh(ModelNode part, int skin) {}

    private final GltfNodes file;
    private final ImportSettings settings;
    private final int namingVersion;
    private final BitSet bones;
    private final String[] names;
    private final boolean isSingleRoot;
    private final UniqueNames nodeNames = new UniqueNames("", SKELETON::equals);
    private final UniqueNames sharedBoneNames = new UniqueNames("_", nodeNames::has);
    private final Map<ModelNode, Skeleton> skeletonsByParent = new HashMap<>();
    private final Map<Integer, ModelNode> skeletonsByBone = new HashMap<>();
    private final List<SkinnedMesh> skinnedMeshes = new ArrayList<>();

    GltfTree(GltfNodes file, String fileName, ImportSettings settings, int namingVersion) throws MapException {
        this.file = file;
        this.settings = settings;
        this.namingVersion = namingVersion;
        bones = Bones.of(file, namingVersion, settings.importsAsBones());
        isSingleRoot = file.uses("GODOT_single_root") && !file.nodes().isEmpty();
        if (namingVersion == 0) {
            boolean isNamed = !file.sceneName().isEmpty() && !file.sceneName().startsWith("Scene");
            nodeNames.take(settings.nodeName(isNamed ? file.sceneName() : fileName));
        }
        // Nodes are named in the file's order, also those that are in no scene.
        names = new String[file.nodes().size()];
        for (int i = 0; i < names.length; i++) {
            Node node = file.nodes().get(i);
            names[i] = bones.get(i)
                    ? ""
                    : nodeNames.take(node.name().isEmpty() ? defaultName(node) : settings.nodeName(node.name()));
        }
    }

    ModelNode build() {
        ModelNode root = new ModelNode("", ModelNode.SPATIAL);
        for (int top : isSingleRoot ? List.of(0) : file.tops()) {
            add(top, root);
        }
        if (isSingleRoot && !root.children().isEmpty()) {
            root = root.children().get(0);
            if (namingVersion < 2) {
                root.transform.identity();
            }
        }
        for (SkinnedMesh mesh : skinnedMeshes) {
            int[] joints = file.skins().get(mesh.skin());
            (joints.length == 0 ? root : skeletonsByBone.getOrDefault(joints[0], root)).add(mesh.part());
        }
        return root;
    }

    /** The first version makes a default name unique twice, so that the first is Mesh2. */
    private String defaultName(Node node) {
        if (namingVersion == 0) {
            return nodeNames.take(node.hasMesh() ? "Mesh" : node.isCamera() ? "Camera3D" : "Node");
        }
        return node.hasMesh() ? "Mesh" : node.isCamera() ? "Camera" : "Node";
    }

    private void add(int index, ModelNode parent) {
        Node node = file.nodes().get(index);
        if (bones.get(index)) {
            addBone(index, skeletonsByParent.computeIfAbsent(parent, this::newSkeleton), new Matrix4d());
            return;
        }
        ModelNode part = content(node, names[index], parent);
        if (part == null && node.isSkinned() && node.children().isEmpty()) {
            return;
        }
        part = parent.add(part == null ? new ModelNode(names[index], ModelNode.SPATIAL) : part);
        part.transform.set(node.transform());
        for (int child : node.children()) {
            add(child, part);
        }
    }

    private Skeleton newSkeleton(ModelNode parent) {
        return new Skeleton(
                parent.add(new ModelNode(SKELETON, SKELETON)),
                namingVersion < 2 ? sharedBoneNames : new UniqueNames("_", nodeNames::has));
    }

    /** A bone does not become a node. Its children go under an attachment, which has the bone's pose. */
    private void addBone(int index, Skeleton skeleton, Matrix4dc parentPose) {
        Node node = file.nodes().get(index);
        skeletonsByBone.put(index, skeleton.part());
        String name = settings.nodeName(skeleton.boneNames()
                .take(
                        node.name().isEmpty()
                                ? "bone"
                                : node.name().replace(':', '_').replace('/', '_')));
        ModelNode attachment = new ModelNode(name, "BoneAttachment3D");
        attachment.transform.set(parentPose).mul(node.transform());
        ModelNode content = content(node, name, attachment);
        ModelNode holder = content == null ? attachment : attachment.add(content);
        for (int child : node.children()) {
            if (bones.get(child)) {
                addBone(child, skeleton, attachment.transform);
            } else {
                add(child, holder);
            }
        }
        if (!attachment.children().isEmpty()) {
            skeleton.part().add(attachment);
        }
    }

    /** Null for a node that holds nothing, and for a skinned mesh, which goes to its skeleton. */
    private @Nullable ModelNode content(Node node, String name, ModelNode parent) {
        ModelNode physics = physics(node.physics(), name, parent);
        if (physics != null) {
            return physics;
        }
        if (node.isSkinned()) {
            skinnedMeshes.add(new SkinnedMesh(meshPart(node, name), node.skin()));
            return null;
        }
        if (node.hasMesh()) {
            return meshPart(node, name);
        }
        return node.isCamera() || node.isLight() ? new ModelNode(name, ModelNode.SPATIAL) : null;
    }

    private static ModelNode meshPart(Node node, String name) {
        ModelNode part = new ModelNode(name, "MeshInstance3D");
        part.mesh = node.mesh();
        part.meshName = node.meshName();
        return part;
    }

    /** A shape gets a body of its own unless its node or that node's direct parent is the right kind of body. */
    private static @Nullable ModelNode physics(Physics physics, String name, ModelNode parent) {
        ModelNode part = switch (physics.body()) {
            case STATIC -> new ModelNode(name, ModelNode.STATIC_BODY);
            case MOVING -> new ModelNode(name, ModelNode.RIGID_BODY);
            case TRIGGER -> new ModelNode(name, ModelNode.AREA);
            case NONE -> physics.isCompound() && !isBody(parent) ? new ModelNode(name, ModelNode.STATIC_BODY) : null;
        };
        ModelNode holder = part == null ? parent : part;
        String areaType = holder.type.equals(ModelNode.AREA) ? "" : ModelNode.AREA;
        if (isBody(holder)) {
            return withShape(withShape(part, name, physics.collider(), ""), name, physics.trigger(), areaType);
        }
        return withShape(
                withShape(part, name, physics.trigger(), areaType), name, physics.collider(), ModelNode.STATIC_BODY);
    }

    /** Puts the shape, inside a new body if a type is given, under {@code part}, or in its place if that is null. */
    private static @Nullable ModelNode withShape(
            @Nullable ModelNode part, String name, @Nullable PhysicsShape shape, String bodyType) {
        if (shape == null) {
            return part;
        }
        ModelNode added;
        if (bodyType.isEmpty()) {
            added = ModelNode.ofShape(part == null ? name : name + "Shape", shape);
        } else {
            String suffix = bodyType.equals(ModelNode.AREA) ? "Trigger" : "Collider";
            added = new ModelNode(part == null ? name : name + suffix, bodyType);
            added.add(ModelNode.ofShape(name + "Shape", shape));
        }
        if (part == null) {
            return added;
        }
        part.add(added);
        return part;
    }

    private static boolean isBody(ModelNode part) {
        return part.type.equals(ModelNode.STATIC_BODY) || part.type.equals(ModelNode.RIGID_BODY);
    }

    /** Finds the nodes of a glTF file that Godot makes into the bones of a skeleton. */
    private static final class Bones {
        private final GltfNodes file;
        private final boolean takesDescendants;
        private final BitSet bones = new BitSet();

        private Bones(GltfNodes file, boolean takesDescendants) {
            this.file = file;
            this.takesDescendants = takesDescendants;
        }

        static BitSet of(GltfNodes file, int namingVersion, boolean allAreBones) {
            Bones finder = new Bones(file, namingVersion < 2 || allAreBones);
            file.skins().forEach(finder::addSkin);
            if (allAreBones) {
                file.tops().forEach(finder.bones::set);
            }
            file.tops().forEach(top -> finder.fillIn(top, false));
            return finder.bones;
        }

        /** The joints, and the nodes that link them to the nearest ancestor that they all have. */
        private void addSkin(int[] joints) {
            IntStream.of(joints).forEach(bones::set);
            Set<Integer> level = new HashSet<>();
            IntStream.of(joints).forEach(level::add);
            while (level.size() > 1) {
                int deepest = level.stream()
                        .mapToInt(node -> file.nodes().get(node).depth())
                        .max()
                        .orElseThrow();
                Set<Integer> above = new HashSet<>();
                for (int node : level) {
                    boolean climbs = file.nodes().get(node).depth() == deepest;
                    if (climbs) {
                        bones.set(node);
                    }
                    above.add(climbs ? file.nodes().get(node).parent() : node);
                }
                level = above;
            }
        }

        /** Adds the nodes between two bones, or all below a bone but skinned meshes. Returns whether it met a bone. */
        private boolean fillIn(int index, boolean isBelowBone) {
            Node node = file.nodes().get(index);
            boolean isAboveBone = false;
            for (int child : node.children()) {
                isAboveBone |= fillIn(child, isBelowBone || bones.get(index));
            }
            boolean isLoneMesh = node.isSkinned() && node.children().isEmpty();
            if (isBelowBone && (isAboveBone || (takesDescendants && !isLoneMesh))) {
                bones.set(index);
            }
            return isAboveBone || bones.get(index);
        }
    }
}
