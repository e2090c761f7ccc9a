package citadel.cook.blocks;

import citadel.cook.blocks.FaceMerger.Face;
import citadel.cook.solid.Solid;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Removes T-junctions between merged faces. A corner in the middle of a neighbour's edge would move off that edge when
 * rounded to floats, and rays could pass through the crack. It therefore becomes a corner of the neighbour too.
 */
final class TJunctions {
    private final List<Face> faces;
    private final Corners corners;
    private final List<String> surfaces;
    private final Solid.Builder solid = new Solid.Builder();

    TJunctions(List<Face> faces) {
        this.faces = faces;
        this.corners = new Corners(faces.stream().flatMap(face -> face.outline().corners(face.plane()).stream()));
        this.surfaces =
                faces.stream().map(face -> face.plane().surface()).distinct().toList();
    }

    String surface(int group) {
        return surfaces.get(group);
    }

    /** In lattice units, with a group for each surface. Call it once. */
    Solid join() throws MapException {
        for (int number = 0; number < corners.count(); number++) {
            int[] point = corners.point(number);
            solid.vertex(point[0], point[1], point[2]);
        }
        Map<String, Integer> groups = new HashMap<>();
        long triangles = 0;
        for (Face face : faces) {
            List<int[]> own = face.outline().corners(face.plane());
            List<int[]> loop = new ArrayList<>();
            for (int i = 0; i < own.size(); i++) {
                corners.addAlong(own.get(i), own.get((i + 1) % own.size()), loop);
            }
            triangles += loop.size() - 2;
            TriangleMesh.checkCounts(0, triangles);
            int group = groups.computeIfAbsent(face.plane().surface(), unused -> groups.size());
            int[] numbers = loop.stream().mapToInt(corners::numberOf).toArray();
            if (loop.size() == own.size()) {
                solid.face(group, numbers);
            } else {
                new LoopTriangulator(face.plane(), loop)
                        .cut((a, b, c) -> solid.face(group, numbers[a], numbers[b], numbers[c]));
            }
        }
        return solid.build();
    }
}
