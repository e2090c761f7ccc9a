package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Plan;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A route as stretches that each have one price, joined by links and by the borders between prices. Within a stretch
 * the shortest line is the cheapest, and at a border the route refracts. It is scratch space for one thread.
 */
final class Stretches {
    /** The border of a stretch that ends at a link or at the goal. */
    static final int NO_BORDER = -1;

    private static final int MAX_ROUNDS = 8;

    /** A joint that moves less than this has settled. In navigation units. */
    private static final double SETTLED = 0.02;

    static final class Stretch {
        final MeshPoint start = new MeshPoint();
        final MeshPoint end = new MeshPoint();

        /** The half-edge by which the next stretch is entered. */
        int border;

        /** If it ends at a link, whether that costs nothing. */
        boolean linkIsFree;

        private int firstPortal;
        private int portalLimit;
    }

    private final Corridor portals = new Corridor();
    private final Refraction refraction = new Refraction();
    private final List<Stretch> pool = new ArrayList<>();
    private int count;

    int count() {
        return count;
    }

    Stretch get(int index) {
        return pool.get(index);
    }

    /** The portals of all stretches. New ones belong to the last stretch. */
    Corridor portals() {
        return portals;
    }

    void begin(MeshPoint start) {
        count = 0;
        portals.clear();
        open().start.set(start);
    }

    void takeLink(LinkTable.Way way) {
        Stretch before = close(NO_BORDER);
        before.linkIsFree = way.cost() == 0;
        before.end.set(way.from().polygon, way.from().x, way.from().y, way.from().z);
        open().start.set(way.to().polygon, way.to().x, way.to().y, way.to().z);
    }

    void changePrice(Conditions conditions, int entry, double x, double z) {
        Stretch before = close(entry);
        moveJoint(conditions, before, open(), x, z);
    }

    void end(MeshPoint end) {
        close(NO_BORDER).end.set(end);
    }

    private Stretch open() {
        if (count == pool.size()) {
            pool.add(new Stretch());
        }
        Stretch stretch = pool.get(count++);
        stretch.firstPortal = portals.length();
        return stretch;
    }

    private Stretch close(int border) {
        Stretch stretch = pool.get(count - 1);
        stretch.portalLimit = portals.length();
        stretch.border = border;
        return stretch;
    }

    private static void moveJoint(Conditions conditions, Stretch before, Stretch after, double x, double z) {
        PolygonMesh mesh = conditions.mesh();
        int polygon = mesh.polygon(before.border);
        double y = conditions.graph().heights().at(mesh.origin(polygon), x, z);
        before.end.set(mesh.polygon(mesh.twin(before.border)), x, y, z);
        after.start.set(polygon, x, y, z);
    }

    /** Pulls a stretch tight without crossing ground of a higher price, and returns its length in plan. */
    float pull(Conditions conditions, int index, TautPath taut) {
        Stretch stretch = pool.get(index);
        taut.corridor().clear();
        for (int portal = stretch.firstPortal; portal < stretch.portalLimit; portal++) {
            taut.corridor().add(portals.edge(portal));
        }
        int own = stretch.start.polygon;
        IntPredicate open =
                polygon -> conditions.price(polygon) <= conditions.price(own) && conditions.allowsStep(own, polygon);
        return taut.pull(
                conditions.mesh(),
                stretch.start,
                stretch.end,
                conditions.prices().isPlain() ? null : open);
    }

    /** Slides each joint along its border to where the route is cheapest, given the corners on either side. */
    void refract(Conditions conditions, TautPath taut) {
        boolean moved = true;
        for (int round = 0; round < MAX_ROUNDS && moved; round++) {
            moved = false;
            for (int index = 0; index + 1 < count; index++) {
                moved |= pool.get(index).border != NO_BORDER && slideJoint(conditions, index, taut) > SETTLED;
            }
        }
    }

    /** Returns how far it moved. */
    private double slideJoint(Conditions conditions, int index, TautPath taut) {
        Stretch before = pool.get(index);
        Stretch after = pool.get(index + 1);
        double fromPrice = conditions.price(before.end.polygon);
        double toPrice = conditions.price(after.start.polygon);
        double cost = fromPrice * pull(conditions, index, taut);
        int corners = taut.pointCount() - 2;
        double fromX = corners > 0 ? taut.corridor().x(taut.end(corners)) : before.start.x;
        double fromZ = corners > 0 ? taut.corridor().z(taut.end(corners)) : before.start.z;
        cost += toPrice * pull(conditions, index + 1, taut);
        double toX = taut.pointCount() > 2 ? taut.corridor().x(taut.end(1)) : after.end.x;
        double toZ = taut.pointCount() > 2 ? taut.corridor().z(taut.end(1)) : after.end.z;

        PolygonMesh mesh = conditions.mesh();
        int a = mesh.start(before.border);
        int b = mesh.end(before.border);
        refraction.setBorder(mesh.x(a), mesh.z(a), mesh.x(b), mesh.z(b));
        refraction.solve(fromX, fromZ, fromPrice, toX, toZ, toPrice);
        double oldX = before.end.x;
        double oldZ = before.end.z;
        moveJoint(conditions, before, after, refraction.x(), refraction.z());
        // The move may have caught the line on another corner.
        if (fromPrice * pull(conditions, index, taut) + toPrice * pull(conditions, index + 1, taut) > cost) {
            moveJoint(conditions, before, after, oldX, oldZ);
        }
        return Plan.distance(oldX, oldZ, before.end.x, before.end.z);
    }
}
