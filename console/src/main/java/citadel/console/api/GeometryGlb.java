package citadel.console.api;

import citadel.map.FloatList;
import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import java.util.Arrays;
import java.util.Map;

/** A map's collision and ground as glTF, with a mesh for each surface. */
final class GeometryGlb {
    private GeometryGlb() {}

    static byte[] of(GameMap map) {
        Glb glb = new Glb(map.requireFrame());
        addBySurface(glb, map.collision(), map.surfaces(), false);
        addBySurface(glb, map.ground(), Surfaces.NONE, true);
        addBySurface(glb, map.patches().mesh(), map.patches().surfaces(), true);
        return glb.toBytes();
    }

    private static void addBySurface(Glb glb, TriangleMesh mesh, Surfaces surfaces, boolean ground) {
        IntList[] corners = new IntList[surfaces.names().size() + 1];
        Arrays.setAll(corners, id -> new IntList());
        for (int corner = 0; corner < mesh.indices().length; corner++) {
            corners[surfaces.idOf(corner / 3)].add(mesh.indices()[corner]);
        }
        // Vertex numbers keep rising from one surface to the next, so a number that is too low belongs to an earlier
        // surface.
        int[] numbers = new int[mesh.vertexCount()];
        int next = 1;
        for (int id = 0; id < corners.length; id++) {
            int[] indices = corners[id].toArray();
            int first = next;
            FloatList positions = new FloatList();
            for (int i = 0; i < indices.length; i++) {
                int vertex = indices[i];
                if (numbers[vertex] < first) {
                    numbers[vertex] = next++;
                    for (int axis = 0; axis < 3; axis++) {
                        positions.add(mesh.coordinates()[3 * vertex + axis]);
                    }
                }
                indices[i] = numbers[vertex] - first;
            }
            if (indices.length > 0) {
                String surface = id == 0 ? "" : surfaces.names().get(id - 1);
                String name = id > 0 ? surface : ground ? "ground" : "collision";
                glb.add(name, surface, Glb.TRIANGLES, positions.toArray(), indices, Map.of())
                        .putObject("extras")
                        .put("surface", surface)
                        .put("ground", ground);
            }
        }
    }
}
