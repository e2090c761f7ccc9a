package citadel.cook.obj;

import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.select.SelectionMatcher;
import citadel.cook.select.SelectionMatcher.Match;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.Arrays;

/** Follows the {@code o} and {@code g} statements of a file, and says which faces a selection keeps. */
final class ObjGroups {
    private final SelectionMatcher matcher;
    private Match object = Match.NONE;
    private Match group = Match.NONE;
    private boolean groupHasFaces;
    private long faces;
    private long keptFaces;

    ObjGroups(Selection selection) {
        matcher = new SelectionMatcher(selection);
    }

    /** A new object ends the last one's group, but not a group that was named just ahead of it. */
    void startObject(String name) {
        object = matcher.match(name);
        if (groupHasFaces) {
            group = Match.NONE;
        }
    }

    /** The format reads "g Old wall" as two groups, while many exporters mean one, so both readings match. */
    void startGroup(String names) {
        group = matcher.match(names);
        for (String name : names.split("\\s+", -1)) {
            group = group.or(matcher.match(name));
        }
        groupHasFaces = false;
    }

    boolean keepsNextFace() {
        boolean kept = matcher.keeps(object.or(group));
        groupHasFaces = true;
        faces++;
        keptFaces += kept ? 1 : 0;
        return kept;
    }

    /** Checks and reports the selection, and returns the mesh without the vertices of what was left out. */
    TriangleMesh finish(MeshBuilder read, Notes notes) throws MapException {
        matcher.checkAllMatched("object or group");
        if (keptFaces == 0 && faces > 0) {
            throw new MapException("include and exclude leave none of the " + faces + " faces; widen the patterns");
        }
        notes.info("used " + keptFaces + " of " + faces + " faces, as include and exclude choose");
        int[] indices = read.build().indices();
        int[] renumbered = new int[read.vertexCount()];
        Arrays.fill(renumbered, -1);
        MeshBuilder kept = new MeshBuilder();
        for (int vertex : indices) {
            if (renumbered[vertex] < 0) {
                Vec3 position = read.position(vertex);
                renumbered[vertex] = kept.vertex(position.x(), position.y(), position.z());
            }
        }
        for (int i = 0; i < indices.length; i += 3) {
            kept.triangle(renumbered[indices[i]], renumbered[indices[i + 1]], renumbered[indices[i + 2]]);
        }
        return kept.build();
    }
}
