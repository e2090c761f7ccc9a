package citadel.spatial.path;

import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.Plan;
import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/** A lower bound on the walk from any vertex to one goal. Scratch space for one thread. */
final class GoalEstimate {
    // The goal is not a vertex, so its distance from each landmark is known only to lie in a range. In steps.
    private final int[] atLeast = new int[Landmarks.COUNT];
    private final int[] atMost = new int[Landmarks.COUNT];
    private float goalX;
    private float goalZ;

    void aim(PolygonMesh mesh, Landmarks landmarks, MeshPoint goal) {
        goalX = (float) goal.x;
        goalZ = (float) goal.z;
        Arrays.fill(atLeast, 0);
        Arrays.fill(atMost, Character.MAX_VALUE);
        for (int edge = mesh.firstEdge(goal.polygon); edge < mesh.edgeLimit(goal.polygon); edge++) {
            int vertex = mesh.start(edge);
            int gap = 1 + (char) (Plan.distance(mesh.x(vertex), mesh.z(vertex), goalX, goalZ) / landmarks.step());
            for (int landmark = 0; landmark < Landmarks.COUNT; landmark++) {
                atLeast[landmark] = Math.max(atLeast[landmark], landmarks.distance(vertex, landmark) - gap);
                atMost[landmark] = Math.min(atMost[landmark], landmarks.distance(vertex, landmark) + gap);
            }
        }
    }

    float from(Landmarks landmarks, int vertex, float x, float z) {
        int bound = 0;
        for (int landmark = 0; landmark < Landmarks.COUNT; landmark++) {
            int distance = landmarks.distance(vertex, landmark);
            bound = Math.max(bound, Math.max(distance - atMost[landmark], atLeast[landmark] - distance));
        }
        float straight = (float) Math.sqrt((x - goalX) * (x - goalX) + (z - goalZ) * (z - goalZ));
        return Math.max(straight, bound * landmarks.step());
    }
}
