package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Makes one leg of a path follow the ground. A leg is straight in plan, but a straight line in space would cut through
 * stairs and hills, so points are added where the ground strays from it (Douglas and Peucker, 1973). For one thread.
 */
final class LegProfile {
    /** The fraction of the leg and the ground's height there, in order. */
    private double[] samples = new double[2 * 64];

    private double tolerance;
    /** The current baked polygon, and the next portal of the corridor. */
    private int polygon;

    private int portal;
    private int count;
    private double fromX;
    private double fromZ;
    private double toX;
    private double toZ;

    void begin(int startPolygon, double tolerance) {
        this.tolerance = tolerance;
        polygon = startPolygon;
        portal = 0;
    }

    /** Adds the leg from the last waypoint to a point, crossing the portals before {@code portalLimit}. */
    void addLeg(
            PathGraph graph,
            PolygonMesh mesh,
            Corridor corridor,
            int portalLimit,
            double x,
            double y,
            double z,
            Waypoints out) {
        if (skipIfLevel(graph, mesh, corridor, portalLimit, out.y(out.count() - 1), y)) {
            out.add(x, y, z);
            return;
        }
        fromX = out.x(out.count() - 1);
        fromZ = out.z(out.count() - 1);
        toX = x;
        toZ = z;
        count = 0;
        sample(0, out.y(out.count() - 1));
        for (; portal < portalLimit; portal++) {
            int edge = corridor.edge(portal);
            int left = 2 * portal;
            int right = left + 1;
            double leftSide = Planar.side(fromX, fromZ, toX, toZ, corridor.x(left), corridor.z(left));
            double rightSide = Planar.side(fromX, fromZ, toX, toZ, corridor.x(right), corridor.z(right));
            if (leftSide > rightSide) {
                double across = Math.max(0, Math.min(1, leftSide / (leftSide - rightSide)));
                double fraction = Planar.closestFraction(
                        fromX,
                        fromZ,
                        toX,
                        toZ,
                        Planar.lerp(corridor.x(left), corridor.x(right), across),
                        Planar.lerp(corridor.z(left), corridor.z(right), across));
                sampleUpTo(graph, fraction);
                sample(
                        fraction,
                        graph.heights().isUneven(polygon)
                                ? heightAt(graph, fraction)
                                : Planar.lerp(corridor.y(left), corridor.y(right), across));
            }
            polygon = mesh.origin(mesh.polygon(edge));
        }
        sampleUpTo(graph, 1);
        sample(1, y);
        simplify(0, count - 1, out);
        out.add(x, y, z);
    }

    /** The fast path: most legs cross only flat polygons, whose portals are all within the tolerance in height. */
    private boolean skipIfLevel(
            PathGraph graph, PolygonMesh mesh, Corridor corridor, int portalLimit, double fromY, double toY) {
        float lowest = (float) Math.min(fromY, toY);
        float highest = (float) Math.max(fromY, toY);
        int reached = polygon;
        boolean uneven = graph.heights().isUneven(reached);
        for (int i = portal; i < portalLimit; i++) {
            lowest = Math.min(lowest, Math.min(corridor.y(2 * i), corridor.y(2 * i + 1)));
            highest = Math.max(highest, Math.max(corridor.y(2 * i), corridor.y(2 * i + 1)));
            reached = mesh.origin(mesh.polygon(corridor.edge(i)));
            uneven |= graph.heights().isUneven(reached);
        }
        if (uneven || highest - lowest > tolerance) {
            return false;
        }
        polygon = reached;
        portal = portalLimit;
        return true;
    }

    private void sampleUpTo(PathGraph graph, double end) {
        if (graph.heights().isUneven(polygon)) {
            double begin = samples[2 * count - 2];
            int steps =
                    (int) Math.min(1024, (end - begin) * Planar.distance(fromX, fromZ, toX, toZ) / Heights.SPACING + 1);
            for (int step = 1; step < steps; step++) {
                double fraction = Planar.lerp(begin, end, (double) step / steps);
                sample(fraction, heightAt(graph, fraction));
            }
        }
    }

    private double heightAt(PathGraph graph, double fraction) {
        return graph.heights().at(polygon, Planar.lerp(fromX, toX, fraction), Planar.lerp(fromZ, toZ, fraction));
    }

    private void sample(double fraction, double height) {
        if (2 * count == samples.length) {
            samples = Arrays.copyOf(samples, 2 * samples.length);
        }
        samples[2 * count] = fraction;
        samples[2 * count + 1] = height;
        count++;
    }

    private void simplify(int first, int last, Waypoints out) {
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
            simplify(first, worst, out);
            out.add(Planar.lerp(fromX, toX, fraction), samples[2 * worst + 1], Planar.lerp(fromZ, toZ, fraction));
            simplify(worst, last, out);
        }
    }
}
