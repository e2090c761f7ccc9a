package citadel.spatial.internal.path;

import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.Levels;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Random;

/** Shorthand for the tests of the search. */
final class Places {
    private Places() {}

    static PathGraph graph(GameMap map) throws MapException {
        return PathGraph.build(Levels.tiles(map).stitch());
    }

    /** Strictly inside the polygon. */
    static MeshPoint in(PolygonMesh mesh, int polygon, Random random) {
        MeshPoint place = new MeshPoint();
        place.polygon = polygon;
        double[] outline = mesh.outline(polygon);
        double total = 0;
        for (int i = 0; i < outline.length; i += 2) {
            double weight = random.nextDouble(0.01, 1);
            total += weight;
            place.x = Planar.lerp(place.x, outline[i], weight / total);
            place.z = Planar.lerp(place.z, outline[i + 1], weight / total);
        }
        return place;
    }

    /** A start and a goal on one island, no farther apart than {@code reach}. */
    static MeshPoint[] pair(PathGraph graph, double reach, Random random) {
        PolygonMesh mesh = graph.mesh();
        while (true) {
            MeshPoint start = in(mesh, random.nextInt(mesh.polygonCount()), random);
            MeshPoint goal = in(mesh, random.nextInt(mesh.polygonCount()), random);
            if (graph.islands().of(start.polygon) == graph.islands().of(goal.polygon)
                    && Planar.distance(start.x, start.z, goal.x, goal.z) <= reach) {
                return new MeshPoint[] {start, goal};
            }
        }
    }

    static double lengthInPlan(Waypoints path) {
        double length = 0;
        for (int i = 1; i < path.count(); i++) {
            length += Planar.distance(path.x(i - 1), path.z(i - 1), path.x(i), path.z(i));
        }
        return length;
    }
}
