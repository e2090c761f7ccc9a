package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.integer;

import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.gltf.GltfScene.Node;
import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.cook.select.NameList;
import citadel.cook.select.SelectionMatcher;
import citadel.cook.select.SelectionMatcher.Match;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which nodes are solid, from the user's patterns and the file's marks. */
final class NodeChoice {
    private static final int MAX_LISTED_NAMES = 8;

    /** A node's mesh or, if it is given, the shape of its collider. */
    record Part(Node node, @Nullable PhysicsShape shape) {}

    /** A node without a mesh, with the shape of its trigger if it has one. */
    record Empty(Node node, @Nullable PhysicsShape trigger) {}

    /** What a node's children inherit. */
    private record Inherited(Match match, CollisionMark mark) {}

    /** A part that the patterns keep. It is {@code named} if an include pattern matches its node's own name. */
    private record Candidate(Part part, CollisionMark mark, boolean named) {}

    private final Value root;
    private final SelectionMatcher matcher;
    private final Cache<Integer, CollisionMark> meshMarks = new Cache<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private final List<Empty> meshless = new ArrayList<>();
    private final NameList unselected = new NameList(MAX_LISTED_NAMES);
    private final NameList markedEmpties = new NameList(MAX_LISTED_NAMES);

    NodeChoice(Value root, List<Node> nodes, Selection selection) throws MapException {
        this.root = root;
        matcher = new SelectionMatcher(selection);
        List<Inherited> handedDown = new ArrayList<>();
        Inherited top = new Inherited(Match.NONE, CollisionMark.NONE);
        List<Physics> physics = Physics.ofScene(root, nodes);
        for (int i = 0; i < nodes.size(); i++) {
            int parent = nodes.get(i).parent();
            handedDown.add(
                    visit(nodes.get(i), physics.get(i), parent == GltfScene.NO_PARENT ? top : handedDown.get(parent)));
        }
        matcher.checkAllMatched("node");
    }

    /** The nodes without a mesh that are not excluded. Include patterns choose collision, so they keep all of these. */
    List<Empty> meshless() {
        return meshless;
    }

    /** The solid parts. Whatever is left out is named in a note. */
    List<Part> solid(Notes notes) throws MapException {
        boolean onlyMarked = candidates.stream().anyMatch(candidate -> candidate.mark() == CollisionMark.SOLID);
        List<Part> solid = new ArrayList<>();
        NameList used = new NameList(MAX_LISTED_NAMES);
        Map<String, NameList> byReason = new LinkedHashMap<>();
        for (Candidate each : candidates) {
            String label = each.part().node().label();
            if (each.named()
                    || each.mark() == CollisionMark.SOLID
                    || (each.mark() == CollisionMark.NONE && !onlyMarked)) {
                solid.add(each.part());
                used.add(label);
            } else {
                byReason.computeIfAbsent(each.mark().reason(), unused -> new NameList(MAX_LISTED_NAMES))
                        .add(label);
            }
        }
        List<String> leftOut = new ArrayList<>();
        if (unselected.count() > 0) {
            leftOut.add("left out " + unselected.count() + " by include and exclude (" + unselected + ")");
        }
        byReason.forEach(
                (reason, names) -> leftOut.add("left out " + names.count() + " " + reason + " (" + names + ")"));
        if (!byReason.isEmpty()) {
            leftOut.add("include = [\"*\"] makes every mesh solid");
        }
        if (solid.isEmpty() && !leftOut.isEmpty()) {
            throw new MapException("no mesh is left to be solid: " + String.join("; ", leftOut));
        }
        if (!leftOut.isEmpty()) {
            boolean hasShapes = candidates.stream().anyMatch(each -> each.part().shape() != null);
            notes.info("used " + used.count() + " of " + (candidates.size() + unselected.count())
                    + (hasShapes ? " meshes and colliders (" : " meshes (") + used
                    + "); " + String.join("; ", leftOut));
        }
        if (markedEmpties.count() > 0) {
            notes.warn("marked as collision but with no mesh to make solid: " + markedEmpties + "; give each a mesh");
        }
        return solid;
    }

    private Inherited visit(Node node, Physics physics, Inherited parent) throws MapException {
        Value item = node.item();
        Match own = matcher.match(node.name());
        Match match = own.or(parent.match());
        CollisionMark property = CollisionMark.ofExtras(item);
        CollisionMark body = CollisionMark.ofPhysics(item, physics);
        CollisionMark hint = CollisionMark.ofNodeName(node.name());
        CollisionMark cover = Stream.of(parent.mark(), hint, body)
                .filter(CollisionMark::coversDescendants)
                .findFirst()
                .orElse(CollisionMark.NONE);
        // As in the engines, most hints in the name of a node with a mesh are about that mesh alone.
        CollisionMark branch = property.orElse(cover).orElse(body);
        CollisionMark mark = branch.orElse(hint);
        if (physics.collider() != null) {
            boolean isOff = property.orElse(parent.mark()) == CollisionMark.NOT_SOLID;
            CollisionMark settled =
                    isOff ? CollisionMark.NOT_SOLID : property.orElse(cover).orElse(CollisionMark.SOLID);
            offer(new Part(node, physics.collider()), settled, own, match);
        }
        if (item.has("mesh")) {
            offer(
                    new Part(node, null),
                    mark.orElse(meshMark(integer(item, "mesh"))).orElse(parent.mark()),
                    own,
                    match);
            return new Inherited(match, branch.orElse(parent.mark()));
        }
        if (!match.excluded() && cover != CollisionMark.REMOVED && physics.collider() == null) {
            meshless.add(new Empty(node, physics.trigger()));
            if (mark == CollisionMark.SOLID && item.get("children").size() == 0) {
                markedEmpties.add(node.label());
            }
        }
        return new Inherited(match, mark.orElse(parent.mark()));
    }

    private void offer(Part part, CollisionMark mark, Match own, Match match) {
        if (matcher.keeps(match)) {
            candidates.add(new Candidate(part, mark, own.included()));
        } else {
            unselected.add(part.node().label());
        }
    }

    private CollisionMark meshMark(int index) throws MapException {
        return meshMarks.get(index, () -> {
            Value mesh = at(root, "meshes", index);
            return CollisionMark.ofExtras(mesh).orElse(CollisionMark.ofMeshName(GltfFile.name(mesh)));
        });
    }
}
