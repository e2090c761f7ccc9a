package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A route as stretches that each have one price, joined by links and by the borders between prices. Within a stretch
 * the shortest line is the cheapest, and at a border the route refracts. It is scratch space for one thread.
 */
final class PricedRoute {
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

    void changePrice(SearchContext context, int entry, double x, double z) {
        Stretch before = close(entry);
        moveJoint(context, before, open(), x, z);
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

    private static void moveJoint(SearchContext context, Stretch before, Stretch after, double x, double z) {
        PolygonMesh mesh = context.mesh();
        int polygon = mesh.polygon(before.border);
        double y = context.graph().heights().at(mesh.origin(polygon), x, z);
        before.end.set(mesh.polygon(mesh.twin(before.border)), x, y, z);
        after.start.set(polygon, x, y, z);
    }

    /** Pulls a stretch tight without crossing ground of a higher price, and returns its length in plan. */
    float pull(SearchContext context, int index, StringPuller puller) {
        Stretch stretch = pool.get(index);
        puller.corridor().clear();
        for (int portal = stretch.firstPortal; portal < stretch.portalLimit; portal++) {
            puller.corridor().add(portals.edge(portal));
        }
        int own = stretch.start.polygon;
        IntPredicate open = polygon -> context.price(polygon) <= context.price(own) && context.allowsStep(own, polygon);
        return puller.pull(
                context.mesh(), stretch.start, stretch.end, context.prices().isPlain() ? null : open);
    }

    /** Slides each joint along its border to where the route is cheapest, given the corners on either side. */
    void refract(SearchContext context, StringPuller puller) {
        boolean moved = true;
        for (int round = 0; round < MAX_ROUNDS && moved; round++) {
            moved = false;
            for (int index = 0; index + 1 < count; index++) {
                moved |= pool.get(index).border != NO_BORDER && slideJoint(context, index, puller) > SETTLED;
            }
        }
    }

    /** Returns how far it moved. */
    private double slideJoint(SearchContext context, int index, StringPuller puller) {
        Stretch before = pool.get(index);
        Stretch after = pool.get(index + 1);
        double fromPrice = context.price(before.end.polygon);
        double toPrice = context.price(after.start.polygon);
        double cost = fromPrice * pull(context, index, puller);
        int corners = puller.pointCount() - 2;
        double fromX = corners > 0 ? puller.corridor().x(puller.end(corners)) : before.start.x;
        double fromZ = corners > 0 ? puller.corridor().z(puller.end(corners)) : before.start.z;
        cost += toPrice * pull(context, index + 1, puller);
        double toX = puller.pointCount() > 2 ? puller.corridor().x(puller.end(1)) : after.end.x;
        double toZ = puller.pointCount() > 2 ? puller.corridor().z(puller.end(1)) : after.end.z;

        PolygonMesh mesh = context.mesh();
        int a = mesh.start(before.border);
        int b = mesh.end(before.border);
        refraction.setBorder(mesh.x(a), mesh.z(a), mesh.x(b), mesh.z(b));
        refraction.solve(fromX, fromZ, fromPrice, toX, toZ, toPrice);
        double oldX = before.end.x;
        double oldZ = before.end.z;
        moveJoint(context, before, after, refraction.x(), refraction.z());
        // The move may have caught the line on another corner.
        if (fromPrice * pull(context, index, puller) + toPrice * pull(context, index + 1, puller) > cost) {
            moveJoint(context, before, after, oldX, oldZ);
        }
        return Planar.distance(oldX, oldZ, before.end.x, before.end.z);
    }
}
