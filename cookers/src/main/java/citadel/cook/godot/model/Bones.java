package citadel.cook.godot.model;

import citadel.cook.gltf.GltfNodes;
import citadel.cook.gltf.GltfNodes.Node;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the nodes of a glTF file that Godot makes into the bones of a skeleton. */
final class Bones {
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
