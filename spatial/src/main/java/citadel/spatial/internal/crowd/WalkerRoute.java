package citadel.spatial.internal.crowd;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.Terrain;
import citadel.spatial.internal.path.Waypoints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The portals that a walker has yet to cross, as a stack. A walker that is pushed off its route adds the way back to
 * the stack, so the route stays whole without a search. Coordinates are in the navigation frame.
 */
final class WalkerRoute {
    /** How many portals ahead a walker may rejoin the route. */
    private static final int REJOIN = 8;
    /** How many portals ahead to look for the cause of a queue. */
    private static final int NEARBY = 16;
    /** A portal this close counts as crossed, since the funnel has no direction there. */
    private static final double TOUCHING = 1e-3;

    /** In navigation units: how far a walker's centre can move across a narrow doorway. */
    private static final double NARROW = 1.5;

    private static final float UNPINNED = -1;

    /** An off-mesh link, which begins when the stack is down to {@code floor} portals. */
    record Link(
            int floor,
            MeshPoint from,
            MeshPoint to,
            boolean teleports,
            @Nullable Link next) {}

    final MeshPoint end = new MeshPoint();
    boolean exists;

    @Nullable
    Link link;

    /** The next corner, or the next stop: a link's start or the end. */
    double aimX;

    double aimZ;
    boolean aimsAtStop;
    /** Whether the aim is still right. It stays right for as long as the walker goes straight at it. */
    boolean aimIsCurrent;

    private boolean aimsAtWall;
    private int[] portals = new int[0];
    /** The polygon behind each portal. It is stored because the mesh cannot tell once it has changed. */
    private int[] polygons = new int[0];

    /** Where the route bends at a change of price: the share of the way along that portal, from its left. */
    private float[] pins = new float[0];

    private int size;
    /** How many of the top portals lead back to the original route. */
    private int strays;

    void set(Waypoints path, PolygonMesh mesh) {
        int last = path.count() - 1;
        size = path.portalsBefore(last);
        if (portals.length < size) {
            resize(size + REJOIN);
        }
        for (int i = 0; i < size; i++) {
            portals[size - 1 - i] = path.portal(i);
            polygons[size - 1 - i] = mesh.polygon(path.portal(i));
            pins[size - 1 - i] = UNPINNED;
        }
        link = null;
        for (int i = last; i > 0; i--) {
            if (path.endsLink(i)) {
                MeshPoint from = copy(path, i - 1, new MeshPoint());
                link = new Link(
                        size - path.portalsBefore(i - 1),
                        from,
                        copy(path, i, new MeshPoint()),
                        path.endsFreeLink(i),
                        link);
            } else if (i < last && path.portalsBefore(i) > path.portalsBefore(i - 1)) {
                pinIfBend(mesh, size - path.portalsBefore(i), path.x(i), path.z(i));
            }
        }
        copy(path, last, end);
        exists = true;
        strays = 0;
        aimIsCurrent = false;
    }

    private void resize(int capacity) {
        portals = Arrays.copyOf(portals, capacity);
        polygons = Arrays.copyOf(polygons, capacity);
        pins = Arrays.copyOf(pins, capacity);
    }

    /** Pins a bend in open ground. The funnel finds the bends at walls by itself, but would straighten any other. */
    private void pinIfBend(PolygonMesh mesh, int at, double x, double z) {
        int left = mesh.start(portals[at]);
        int right = mesh.end(portals[at]);
        if (mesh.distanceToEdge(portals[at], x, z) < TOUCHING
                && !isWallAt(mesh, left, x, z)
                && !isWallAt(mesh, right, x, z)) {
            pins[at] = (float) Planar.closestFraction(mesh.x(left), mesh.z(left), mesh.x(right), mesh.z(right), x, z);
        }
    }

    private static boolean isWallAt(PolygonMesh mesh, int vertex, double x, double z) {
        return mesh.isOnWall(vertex) && Planar.distance(mesh.x(vertex), mesh.z(vertex), x, z) < TOUCHING;
    }

    private double pinX(PolygonMesh mesh, int at) {
        return Planar.lerp(mesh.x(mesh.start(portals[at])), mesh.x(mesh.end(portals[at])), pins[at]);
    }

    private double pinZ(PolygonMesh mesh, int at) {
        return Planar.lerp(mesh.z(mesh.start(portals[at])), mesh.z(mesh.end(portals[at])), pins[at]);
    }

    private static MeshPoint copy(Waypoints path, int index, MeshPoint result) {
        result.set(path.polygon(index), path.x(index), path.y(index), path.z(index));
        return result;
    }

    int portalCount() {
        return size;
    }

    /**
     * Returns the narrowest of the next few portals, which is the likely cause of a queue. If there are none, returns
     * {@code otherwise}.
     */
    int bottleneck(PolygonMesh mesh, int otherwise) {
        int narrowest = otherwise;
        double least = Double.POSITIVE_INFINITY;
        for (int at = size - 1; at >= Math.max(floor(), size - NEARBY); at--) {
            // A portal that does not reach from wall to wall says little about the passage's width, so it counts as
            // wider.
            boolean spans = mesh.isOnWall(mesh.start(portals[at])) && mesh.isOnWall(mesh.end(portals[at]));
            double width = mesh.length(portals[at]) + (spans ? 0 : NARROW);
            if (width < least) {
                least = width;
                narrowest = portals[at];
            }
        }
        return narrowest;
    }

    /** The width of the gap between walls that the straight way to the aim passes through. It may be infinite. */
    double gapAhead(PolygonMesh mesh, MeshPoint place) {
        double left = Double.POSITIVE_INFINITY;
        double right = Double.POSITIVE_INFINITY;
        for (int at = size - 1; at >= floor(); at--) {
            left = Math.min(left, clearance(mesh, place, mesh.start(portals[at])));
            right = Math.min(right, clearance(mesh, place, mesh.end(portals[at])));
        }
        return left + right;
    }

    private double clearance(PolygonMesh mesh, MeshPoint place, int vertex) {
        return mesh.isOnWall(vertex)
                ? Math.sqrt(Planar.toSegmentSquared(place.x, place.z, aimX, aimZ, mesh.x(vertex), mesh.z(vertex)))
                : Double.POSITIVE_INFINITY;
    }

    /** Whether the route soon crosses a portal, in that portal's direction. */
    boolean leadsThrough(int portal) {
        for (int at = size - 1; at >= Math.max(floor(), size - 2 * NEARBY); at--) {
            if (portals[at] == portal) {
                return true;
            }
        }
        return false;
    }

    /** Whether being pushed has left a bend that a new route would not have. */
    boolean isRoundabout() {
        return strays > 2 || (strays > 0 && !aimsAtStop && !aimsAtWall);
    }

    /** Ends the route before its first polygon that has changed, or its first link. Returns whether it is still whole. */
    boolean keepCurrentPart(Terrain terrain, int sinceVersion, PolygonMesh mesh) {
        int kept = size;
        while (kept > floor() && terrain.isCurrent(polygons[kept - 1], sinceVersion)) {
            kept--;
        }
        if (kept == 0 && link == null) {
            return true;
        }
        exists = kept < size;
        if (exists) {
            int last = portals[kept];
            int left = mesh.start(last);
            int right = mesh.end(last);
            end.set(polygons[kept], (mesh.x(left) + mesh.x(right)) / 2, 0, (mesh.z(left) + mesh.z(right)) / 2);
            size -= kept;
            System.arraycopy(portals, kept, portals, 0, size);
            System.arraycopy(polygons, kept, polygons, 0, size);
            System.arraycopy(pins, kept, pins, 0, size);
        }
        link = null;
        aimIsCurrent = false;
        return false;
    }

    /** Notes that the walker has left a polygon by one of its edges. */
    void crossed(PolygonMesh mesh, int exit) {
        int entered = mesh.polygon(mesh.twin(exit));
        for (int at = size - 1; at >= Math.max(floor(), size - REJOIN); at--) {
            if (polygons[at] == entered) {
                popTo(at);
                return;
            }
        }
        if (size == portals.length) {
            resize(2 * size + REJOIN);
        }
        polygons[size] = mesh.polygon(exit);
        pins[size] = UNPINNED;
        portals[size++] = exit;
        strays++;
    }

    void pass(Link taken) {
        popTo(taken.floor());
        link = taken.next();
        aimIsCurrent = false;
    }

    /**
     * Returns a copy for looking ahead. It shares the portals, so only {@link #aim}, {@link #skipToAim} and {@link
     * #pass} may be called on it.
     */
    WalkerRoute lookAhead() {
        WalkerRoute lookAhead = new WalkerRoute();
        lookAhead.portals = portals;
        lookAhead.polygons = polygons;
        lookAhead.pins = pins;
        lookAhead.size = size;
        lookAhead.link = link;
        lookAhead.end.set(end);
        return lookAhead;
    }

    /** Moves a place to the corner that is aimed at. */
    void skipToAim(PolygonMesh mesh, MeshPoint place) {
        place.x = aimX;
        place.z = aimZ;
        while (size > floor()) {
            place.polygon = polygons[size - 1];
            if (touches(mesh, size - 1, place)) {
                break;
            }
            popTo(size - 1);
        }
        aimIsCurrent = false;
    }

    private void popTo(int newSize) {
        strays = Math.max(0, strays - (size - newSize));
        size = newSize;
    }

    private int floor() {
        return link == null ? 0 : link.floor();
    }

    /** Finds the first corner by the funnel algorithm (Lee and Preparata, 1984). */
    void aim(PolygonMesh mesh, MeshPoint place) {
        if (aimIsCurrent) {
            return;
        }
        aimIsCurrent = true;
        int floor = floor();
        while (size > floor && touches(mesh, size - 1, place)) {
            place.polygon = polygons[size - 1];
            popTo(size - 1);
        }
        int pinned = size - 1;
        while (pinned >= floor && pins[pinned] == UNPINNED) {
            pinned--;
        }
        MeshPoint stop = link == null ? end : link.from();
        aimX = pinned < floor ? stop.x : pinX(mesh, pinned);
        aimZ = pinned < floor ? stop.z : pinZ(mesh, pinned);
        int corner = size == pinned + 1 ? -1 : firstCorner(mesh, place, pinned + 1);
        aimsAtStop = corner < 0 && pinned < floor;
        aimsAtWall = corner >= 0 && mesh.isOnWall(corner);
        if (corner >= 0) {
            aimX = mesh.x(corner);
            aimZ = mesh.z(corner);
        }
    }

    /** A vertex, or -1 if the aim is in view through the portals down to {@code floor}. */
    private int firstCorner(PolygonMesh mesh, MeshPoint place, int floor) {
        int left = mesh.start(portals[size - 1]);
        int right = mesh.end(portals[size - 1]);
        for (int at = size - 2; at >= floor; at--) {
            int nextRight = mesh.end(portals[at]);
            if (side(mesh, place, right, mesh.x(nextRight), mesh.z(nextRight)) >= 0) {
                if (side(mesh, place, left, mesh.x(nextRight), mesh.z(nextRight)) > 0) {
                    return left;
                }
                right = nextRight;
            }
            int nextLeft = mesh.start(portals[at]);
            if (side(mesh, place, left, mesh.x(nextLeft), mesh.z(nextLeft)) <= 0) {
                if (side(mesh, place, right, mesh.x(nextLeft), mesh.z(nextLeft)) < 0) {
                    return right;
                }
                left = nextLeft;
            }
        }
        boolean pastLeft = side(mesh, place, left, aimX, aimZ) > 0;
        boolean pastRight = side(mesh, place, right, aimX, aimZ) < 0;
        return pastLeft ? left : pastRight ? right : -1;
    }

    private static double side(PolygonMesh mesh, MeshPoint place, int vertex, double x, double z) {
        return Planar.side(place.x, place.z, mesh.x(vertex), mesh.z(vertex), x, z);
    }

    private boolean touches(PolygonMesh mesh, int at, MeshPoint place) {
        double distance = pins[at] == UNPINNED
                ? mesh.distanceToEdge(portals[at], place.x, place.z)
                : Planar.distance(pinX(mesh, at), pinZ(mesh, at), place.x, place.z);
        return distance < TOUCHING;
    }
}
