package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.MeshPoint;
import java.util.Arrays;

/**
 * A reusable list of points in the navigation frame. Polygons and portals are filled in only for
 * {@link PathFinder#CORNERS_AND_PORTALS}.
 */
public final class Waypoints {
    private static final byte WALKED = 0;
    private static final byte LINKED = 1;
    private static final byte TELEPORTED = 2;

    private final Corridor portals = new Corridor();
    private double[] coordinates = new double[3 * 64];

    /** Per point: its polygon, and the number of portals before it. */
    private int[] places = new int[2 * 64];

    /** Per point, how it is reached. */
    private byte[] arrivals = new byte[64];

    private int count;

    public int count() {
        return count;
    }

    public double x(int index) {
        return coordinates[3 * index];
    }

    public double y(int index) {
        return coordinates[3 * index + 1];
    }

    public double z(int index) {
        return coordinates[3 * index + 2];
    }

    /** Whether the way from the point before to this one is an off-mesh link. */
    public boolean endsLink(int index) {
        return arrivals[index] != WALKED;
    }

    /** Whether that link costs nothing, as a teleporter does. */
    public boolean endsFreeLink(int index) {
        return arrivals[index] == TELEPORTED;
    }

    /** A polygon that holds the point: the one entered by the last portal before it, unless a link came since. */
    public int polygon(int index) {
        return places[2 * index];
    }

    /** How many portals the route has crossed when it is at the point. At the goal, that is all of them. */
    public int portalsBefore(int index) {
        return places[2 * index + 1];
    }

    /** The half-edge of the polygon being entered, so it starts on the walker's left. */
    public int portal(int index) {
        return portals.edge(index);
    }

    void clear() {
        count = 0;
        portals.clear();
    }

    void add(double x, double y, double z) {
        if (3 * count == coordinates.length) {
            coordinates = Arrays.copyOf(coordinates, 2 * coordinates.length);
            arrivals = Arrays.copyOf(arrivals, 2 * count);
            places = Arrays.copyOf(places, 2 * places.length);
        }
        coordinates[3 * count] = x;
        coordinates[3 * count + 1] = y;
        coordinates[3 * count + 2] = z;
        arrivals[count++] = WALKED;
    }

    void add(MeshPoint place) {
        add(place.x, place.y, place.z);
        placeLast(place.polygon);
    }

    void placeLast(int polygon) {
        places[2 * count - 2] = polygon;
        places[2 * count - 1] = portals.length();
    }

    void addPortal(int edge) {
        portals.add(edge);
    }

    void markLastAsLinkEnd(boolean free) {
        arrivals[count - 1] = free ? TELEPORTED : LINKED;
    }
}
