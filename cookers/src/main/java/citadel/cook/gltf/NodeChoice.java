package citadel.cook.gltf;

import static citadel.cook.gltf.Fields.at;
import static citadel.cook.gltf.Fields.integer;

import citadel.cook.gltf.Scene.Node;
import citadel.cook.io.Notes;
import citadel.cook.io.Value;
import citadel.cook.mesh.Chooser;
import citadel.cook.mesh.Chooser.Match;
import citadel.cook.mesh.NameList;
import citadel.cook.mesh.Selection;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decides which nodes are solid, from the user's patterns and the file's marks. */
final class NodeChoice {
    private static final int MAX_LISTED_NAMES = 8;

    /** What a node hands down to its children. */
    private record Inherited(Match match, Mark mark) {}

    /** A node with a mesh that the patterns keep. It is {@code named} if an include pattern matches its own name. */
    private record Candidate(Node node, Mark mark, boolean named) {}

    private final Value root;
    private final Chooser chooser;
    private final Map<Integer, Mark> meshMarks = new HashMap<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private final List<Node> meshless = new ArrayList<>();
    private final NameList unselected = new NameList(MAX_LISTED_NAMES);
    private final NameList markedEmpties = new NameList(MAX_LISTED_NAMES);

    NodeChoice(Value root, List<Node> nodes, Selection selection) throws MapException {
        this.root = root;
        chooser = new Chooser(selection);
        List<Inherited> handedDown = new ArrayList<>();
        Inherited top = new Inherited(Match.NONE, Mark.NONE);
        for (Node node : nodes) {
            handedDown.add(visit(node, node.parent() == Scene.NO_PARENT ? top : handedDown.get(node.parent())));
        }
        chooser.checkAllMatched("node");
    }

    /** The nodes without a mesh that are not excluded. Include patterns choose collision, so they keep all of these. */
    List<Node> meshless() {
        return meshless;
    }

    /** The solid nodes. Whatever is left out is named in a note. */
    List<Node> solid(Notes notes) throws MapException {
        boolean onlyMarked = candidates.stream().anyMatch(candidate -> candidate.mark() == Mark.SOLID);
        List<Node> solid = new ArrayList<>();
        NameList used = new NameList(MAX_LISTED_NAMES);
        NameList unmarked = new NameList(MAX_LISTED_NAMES);
        for (Candidate each : candidates) {
            if (each.named() || each.mark() == Mark.SOLID || (each.mark() == Mark.NONE && !onlyMarked)) {
                solid.add(each.node());
                used.add(each.node().label());
            } else {
                unmarked.add(each.node().label());
            }
        }
        List<String> leftOut = new ArrayList<>();
        if (unselected.count() > 0) {
            leftOut.add("left out " + unselected.count() + " by include and exclude (" + unselected + ")");
        }
        if (unmarked.count() > 0) {
            leftOut.add("left out " + unmarked.count() + " that the file does not mark as collision (" + unmarked
                    + "); include = [\"*\"] makes every mesh solid");
        }
        if (solid.isEmpty() && !leftOut.isEmpty()) {
            throw new MapException("no mesh is left to be solid: " + String.join("; ", leftOut));
        }
        if (!leftOut.isEmpty()) {
            notes.info("used " + used.count() + " of " + (candidates.size() + unselected.count()) + " meshes (" + used
                    + "); " + String.join("; ", leftOut));
        }
        if (markedEmpties.count() > 0) {
            notes.warn("marked as collision but with no mesh to make solid: " + markedEmpties + "; give each a mesh");
        }
        return solid;
    }

    private Inherited visit(Node node, Inherited parent) throws MapException {
        Value item = node.item();
        Match own = chooser.match(node.name());
        Match match = own.or(parent.match());
        Mark property = Mark.ofExtras(item);
        Mark mark = property.orElse(Mark.ofName(node.name()));
        if (!item.has("mesh")) {
            if (!match.excluded()) {
                meshless.add(node);
                if (mark == Mark.SOLID && item.get("children").size() == 0) {
                    markedEmpties.add(node.label());
                }
            }
            return new Inherited(match, mark.orElse(parent.mark()));
        }
        if (chooser.keeps(match)) {
            Mark settled = mark.orElse(meshMark(integer(item, "mesh"))).orElse(parent.mark());
            candidates.add(new Candidate(node, settled, own.included()));
        } else {
            unselected.add(node.label());
        }
        // As in the engines, a hint in the name of a node with a mesh is about that mesh alone.
        return new Inherited(match, property.orElse(parent.mark()));
    }

    private Mark meshMark(int index) throws MapException {
        Mark mark = meshMarks.get(index);
        if (mark == null) {
            Value mesh = at(root, "meshes", index);
            mark = Mark.ofExtras(mesh).orElse(Mark.ofName(Fields.name(mesh)));
            meshMarks.put(index, mark);
        }
        return mark;
    }
}
