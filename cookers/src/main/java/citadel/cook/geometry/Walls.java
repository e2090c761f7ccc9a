package citadel.cook.geometry;

import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * Raises a plan into closed prisms that stand on y = 0 and face outward. Plan point (x, y) becomes (x, 0, y) times the
 * scale. A rectangular cap is two consecutive triangles, which the navmesh baker joins again. Not thread-safe.
 */
public final class Walls {
    /** Sums of offsets differ in their last bits. Snapped to this many steps a unit, neighbours meet exactly. */
    private static final double SNAP_STEPS = 65_536;

    /** Beyond this a float cannot tell whole plan units apart, and a thin wall would vanish. */
    private static final int MAX_COORDINATE = 1 << 24;

    private final MeshBuilder mesh = new MeshBuilder();
    private final RectangleUnion blocks = new RectangleUnion();
    private final double scale;
    private final double top;

    /** The height is in plan units. */
    public Walls(double scale, double height) {
        this.scale = scale;
        this.top = height * scale;
    }

    /** Adds a rectangle moved by (x, y). It is merged with every other block that it touches. */
    public void addBlock(Envelope block, double x, double y) throws MapException {
        blocks.add(
                place(block.getMinX() + x),
                place(block.getMinY() + y),
                place(block.getMaxX() + x),
                place(block.getMaxY() + y));
    }

    /** Adds a footprint moved by (x, y), as a prism of its own. */
    public void addPrism(Footprint footprint, double x, double y) throws MapException {
        Coordinate[] ring = footprint.ring();
        int corners = ring.length - 1;
        int low = mesh.vertexCount();
        int high = low + corners;
        for (int i = 0; i < 2 * corners; i++) {
            Coordinate corner = ring[i % corners];
            mesh.vertex(place(corner.x + x), i < corners ? 0 : top, place(corner.y + y));
        }
        boolean facesDown = Orientation.isCCWArea(ring);
        addCap(footprint.triangles(), low, facesDown);
        addCap(footprint.triangles(), high, !facesDown);
        for (int i = 0; i < corners; i++) {
            int from = facesDown ? i : (i + 1) % corners;
            int to = facesDown ? (i + 1) % corners : i;
            mesh.quad(low + from, high + from, high + to, low + to);
        }
    }

    /** Call once. */
    public TriangleMesh build() throws MapException {
        blocks.trace(new RectangleUnion.Outline() {
            @Override
            public void area(float x0, float z0, float x1, float z1) throws MapException {
                addLevelQuad(mesh, x0, z0, x1, z1, top);
                addLevelQuad(mesh, x1, z0, x0, z1, 0);
            }

            @Override
            public void edge(float x0, float z0, float x1, float z1) throws MapException {
                mesh.quad(
                        mesh.vertex(x0, 0, z0), mesh.vertex(x0, top, z0),
                        mesh.vertex(x1, top, z1), mesh.vertex(x1, 0, z1));
            }
        });
        return mesh.build();
    }

    /** The floor of a 2D map, from the origin to (width, 0, depth) in map units. */
    public static TriangleMesh ground(double width, double depth) throws MapException {
        MeshBuilder ground = new MeshBuilder();
        addLevelQuad(ground, 0, 0, width, depth, 0);
        return ground.build();
    }

    /** The unit of a 2D map: centimetres, or metres when a pixel is less than a fifth of a unit. */
    public static double unitsPerMeter(double unitsPerPixel) {
        return unitsPerPixel < 0.2 ? 1 : 100;
    }

    private void addCap(int[] triangles, int first, boolean keepWinding) throws MapException {
        for (int i = 0; i < triangles.length; i += 3) {
            int second = triangles[i + (keepWinding ? 1 : 2)];
            int third = triangles[i + (keepWinding ? 2 : 1)];
            mesh.triangle(first + triangles[i], first + second, first + third);
        }
    }

    private static void addLevelQuad(MeshBuilder mesh, double x0, double z0, double x1, double z1, double y)
            throws MapException {
        mesh.quad(mesh.vertex(x0, y, z0), mesh.vertex(x0, y, z1), mesh.vertex(x1, y, z1), mesh.vertex(x1, y, z0));
    }

    /** Adding zero turns -0 into 0, which would otherwise sort apart from it. */
    private float place(double planCoordinate) throws MapException {
        if (!(Math.abs(planCoordinate) <= MAX_COORDINATE)) {
            throw new MapException(
                    "it lies more than the limit of " + MAX_COORDINATE + " pixels from the origin; move it nearer");
        }
        return (float) (Math.rint(planCoordinate * SNAP_STEPS) / SNAP_STEPS * scale) + 0f;
    }
}
