package citadel.spatial.path;

import citadel.spatial.mesh.Heights;
import citadel.spatial.mesh.Plan;
import citadel.spatial.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Makes one leg of a path follow the ground. A leg is straight in plan, but a straight line in space would cut through
 * stairs and hills, so points are added where the ground strays from it (Douglas and Peucker, 1973). For one thread.
 */
final class LegProfile {
    /** The fraction of the leg and the ground's height there, in order. */
    private double[] samples = new double[2 * 64];

    private int count;
    private double fromX;
    private double fromZ;
    private double toX;
    private double toZ;

    /** Adds the leg from the last waypoint, which starts in {@code polygon} and crosses the given range of portals. */
    void add(
            PathGraph graph,
            Corridor corridor,
            int polygon,
            int firstPortal,
            int portalLimit,
            double x,
            double y,
            double z,
            Waypoints out) {
        fromX = out.x(out.count() - 1);
        fromZ = out.z(out.count() - 1);
        toX = x;
        toZ = z;
        count = 0;
        sample(0, out.y(out.count() - 1));
        PolygonMesh mesh = graph.mesh();
        for (int portal = firstPortal; portal < portalLimit; portal++) {
            int edge = corridor.edge(portal);
            int left = mesh.start(edge);
            int right = mesh.start(mesh.twin(edge));
            double leftSide = Plan.side(fromX, fromZ, toX, toZ, mesh.x(left), mesh.z(left));
            double rightSide = Plan.side(fromX, fromZ, toX, toZ, mesh.x(right), mesh.z(right));
            if (leftSide > rightSide) {
                double across = Math.max(0, Math.min(1, leftSide / (leftSide - rightSide)));
                double fraction = Plan.closestFraction(
                        fromX,
                        fromZ,
                        toX,
                        toZ,
                        Plan.lerp(mesh.x(left), mesh.x(right), across),
                        Plan.lerp(mesh.z(left), mesh.z(right), across));
                sampleUpTo(graph, polygon, fraction);
                sample(
                        fraction,
                        graph.heights().isUneven(polygon)
                                ? heightAt(graph, polygon, fraction)
                                : Plan.lerp(mesh.y(left), mesh.y(right), across));
            }
            polygon = mesh.polygon(edge);
        }
        sampleUpTo(graph, polygon, 1);
        sample(1, y);
        simplify(0, count - 1, graph.heightTolerance(), out);
        out.add(x, y, z);
    }

    private void sampleUpTo(PathGraph graph, int polygon, double end) {
        if (graph.heights().isUneven(polygon)) {
            double begin = samples[2 * count - 2];
            int steps =
                    (int) Math.min(1024, (end - begin) * Plan.distance(fromX, fromZ, toX, toZ) / Heights.SPACING + 1);
            for (int step = 1; step < steps; step++) {
                double fraction = Plan.lerp(begin, end, (double) step / steps);
                sample(fraction, heightAt(graph, polygon, fraction));
            }
        }
    }

    private double heightAt(PathGraph graph, int polygon, double fraction) {
        return graph.heights().at(polygon, Plan.lerp(fromX, toX, fraction), Plan.lerp(fromZ, toZ, fraction));
    }

    private void sample(double fraction, double height) {
        if (2 * count == samples.length) {
            samples = Arrays.copyOf(samples, 2 * samples.length);
        }
        samples[2 * count] = fraction;
        samples[2 * count + 1] = height;
        count++;
    }

    private void simplify(int first, int last, double tolerance, Waypoints out) {
        double begin = samples[2 * first];
        double end = samples[2 * last];
        double gradient = (samples[2 * last + 1] - samples[2 * first + 1]) / (end - begin);
        int worst = -1;
        double worstError = tolerance;
        for (int i = first + 1; i < last; i++) {
            double error = Math.abs(samples[2 * first + 1] + gradient * (samples[2 * i] - begin) - samples[2 * i + 1]);
            if (error > worstError && samples[2 * i] > begin && samples[2 * i] < end) {
                worstError = error;
                worst = i;
            }
        }
        if (worst >= 0) {
            double fraction = samples[2 * worst];
            simplify(first, worst, tolerance, out);
            out.add(Plan.lerp(fromX, toX, fraction), samples[2 * worst + 1], Plan.lerp(fromZ, toZ, fraction));
            simplify(worst, last, tolerance, out);
        }
    }
}
