package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Exact shortest paths in plan, the plain way: A* on the visibility graph of the mesh's wall vertices. */
public final class VisibilityOracle {
    private record Step(int vertex, double distance, double total) {}

    private final PolygonMesh mesh;
    private final int[][] neighbours;
    private final int[] edgeFrom;

    public VisibilityOracle(PolygonMesh mesh) {
        this.mesh = mesh;
        this.neighbours = new int[mesh.vertexCount()][];
        this.edgeFrom = new int[mesh.vertexCount()];
        for (int edge = 0; edge < mesh.edgeCount(); edge++) {
            if (mesh.twin(edge) == PolygonMesh.WALL) {
                edgeFrom[mesh.start(edge)] = edge;
            }
        }
    }

    /** Both points must be strictly inside their polygons. Infinity if there is no route. */
    public double distance(MeshPoint start, MeshPoint goal) {
        View fromStart = new View(start.x, start.z, goal);
        fromStart.lookFrom(start.polygon);
        if (fromStart.seesTarget) {
            return Math.hypot(goal.x - start.x, goal.z - start.z);
        }
        View fromGoal = new View(goal.x, goal.z, null);
        fromGoal.lookFrom(goal.polygon);
        double[] best = new double[mesh.vertexCount()];
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        PriorityQueue<Step> open = new PriorityQueue<>(Comparator.comparingDouble(Step::total));
        for (int vertex : fromStart.seen.stream().toArray()) {
            best[vertex] = gap(vertex, start.x, start.z);
            open.add(new Step(vertex, best[vertex], best[vertex] + gap(vertex, goal.x, goal.z)));
        }
        while (!open.isEmpty()) {
            Step step = open.poll();
            if (fromGoal.seen.get(step.vertex)) {
                return step.total;
            }
            if (step.distance > best[step.vertex]) {
                continue;
            }
            for (int next : neighbours(step.vertex)) {
                double distance = step.distance + gap(next, mesh.x(step.vertex), mesh.z(step.vertex));
                if (distance < best[next]) {
                    best[next] = distance;
                    open.add(new Step(next, distance, distance + gap(next, goal.x, goal.z)));
                }
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private double gap(int vertex, double x, double z) {
        double dx = mesh.x(vertex) - x;
        double dz = mesh.z(vertex) - z;
        return Math.sqrt(dx * dx + dz * dz);
    }

    private int[] neighbours(int vertex) {
        if (neighbours[vertex] == null) {
            View view = new View(mesh.x(vertex), mesh.z(vertex), null);
            for (int edge = edgeFrom[vertex]; edge != PolygonMesh.WALL; edge = mesh.twin(mesh.previous(edge))) {
                view.lookFrom(mesh.polygon(edge));
            }
            neighbours[vertex] = view.seen.stream().toArray();
        }
        return neighbours[vertex];
    }

    /** What one point sees, found by narrowing a cone from polygon to polygon. */
    private final class View {
        private final BitSet seen = new BitSet();
        private final double x;
        private final double z;
        private final MeshPoint target;
        private boolean seesTarget;

        View(double x, double z, MeshPoint target) {
            this.x = x;
            this.z = z;
            this.target = target;
        }

        void lookFrom(int polygon) {
            seesTarget |= target != null && target.polygon == polygon;
            for (int edge = mesh.firstEdge(polygon); edge < mesh.edgeLimit(polygon); edge++) {
                see(mesh.start(edge));
                lookThrough(edge, mesh.start(edge), mesh.end(edge));
            }
        }

        /** The cone runs from the direction of {@code right} round to that of {@code left}, both included. */
        private void lookThrough(int exit, int right, int left) {
            int entry = mesh.twin(exit);
            if (entry == PolygonMesh.WALL || turn(mesh.start(exit), mesh.end(exit)) <= 0 || turn(right, left) < 0) {
                return;
            }
            seesTarget |= target != null
                    && target.polygon == mesh.polygon(entry)
                    && turn(right, target.x, target.z) >= 0
                    && turn(left, target.x, target.z) <= 0;
            for (int edge = mesh.next(entry); edge != entry; edge = mesh.next(edge)) {
                int from = mesh.start(edge);
                int to = mesh.end(edge);
                if (turn(right, from) >= 0 && turn(left, from) <= 0) {
                    see(from);
                }
                if (turn(right, to) >= 0 && turn(left, from) <= 0) {
                    lookThrough(edge, turn(right, from) > 0 ? from : right, turn(left, to) < 0 ? to : left);
                }
            }
        }

        private void see(int vertex) {
            if (mesh.isOnWall(vertex)) {
                seen.set(vertex);
            }
        }

        private double turn(int from, int to) {
            return turn(from, mesh.x(to), mesh.z(to));
        }

        private double turn(int from, double toX, double toZ) {
            return (mesh.x(from) - x) * (toZ - z) - (mesh.z(from) - z) * (toX - x);
        }
    }
}
