package citadel.cook.geometry;

import citadel.cook.geometry.Lattice.Outline;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * Extrudes 2D shapes into closed prisms that stand on y = 0 and face outward. The 2D plane is called the plan, and its
 * units are pixels. Plan point (x, y) becomes (x, 0, y) times the scale. A rectangular cap is two consecutive
 * triangles, which the navmesh baker joins again. Not thread-safe.
 */
public final class WallBuilder {
    /** Beyond this a float cannot tell whole plan units apart, and a thin wall would vanish. */
    public static final int MAX_COORDINATE = 1 << 24;

    /**
     * Sums of offsets differ in their last bits. Coordinates are snapped to this many steps per unit, so that
     * neighbours meet exactly.
     */
    private static final double SNAP_STEPS = 65_536;

    private record Placement(Lattice lattice, double x, double y) {}

    private final MeshBuilder mesh = new MeshBuilder();
    private final Map<WallStyle, Batch> batches = new LinkedHashMap<>();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();
    private final GroundPaint paint = new GroundPaint(this);
    private final double scale;

    public WallBuilder(double scale) {
        this.scale = scale;
    }

    /** The walls of one height, in plan units, and one surface, which is empty for none. */
    public Batch batch(double height, String surface) throws MapException {
        WallStyle style = new WallStyle(height, surface);
        Batch batch = batches.get(style);
        if (batch == null) {
            if (batches.size() == Surfaces.MAX_NAMES) {
                throw new MapException("the walls have more than the limit of " + Surfaces.MAX_NAMES
                        + " combinations of height and surface; use fewer");
            }
            batch = new Batch(height * scale, surfaceId(surface));
            batches.put(style, batch);
        }
        return batch;
    }

    char surfaceId(String surface) throws MapException {
        int id = surfaces.number(surface);
        if (id > Surfaces.MAX_NAMES) {
            throw new MapException("the map has more than the limit of " + Surfaces.MAX_NAMES + " surfaces; use fewer");
        }
        return (char) id;
    }

    /** Walls with the same height and surface, which may be merged. */
    public final class Batch {
        private final RectangleUnion blocks = new RectangleUnion();
        private final Map<Placement, Lattice.Region> regions = new LinkedHashMap<>();
        private final double top;
        private final char surface;

        private Batch(double top, char surface) {
            this.top = top;
            this.surface = surface;
        }

        /** Adds a rectangle moved by (x, y). It is merged with every other block that it touches. */
        public void addBlock(Envelope block, double x, double y) throws MapException {
            blocks.add(
                    place(block.getMinX() + x),
                    place(block.getMinY() + y),
                    place(block.getMaxX() + x),
                    place(block.getMaxY() + y));
        }

        /** Adds a cell moved by (x, y). It is merged with its neighbours that are moved alike. */
        public void addCell(Lattice lattice, int column, int row, double x, double y) throws MapException {
            Coordinate anchor = lattice.anchor(column, row);
            checkDistance(anchor.x + x);
            checkDistance(anchor.y + y);
            regions.computeIfAbsent(new Placement(lattice, x, y), key -> lattice.newRegion())
                    .add(column, row);
        }

        /** Adds a footprint moved by (x, y), as a prism of its own. */
        public void addPrism(WallFootprint footprint, double x, double y) throws MapException {
            Coordinate[] ring = footprint.ring();
            int corners = ring.length - 1;
            int low = mesh.vertexCount();
            int high = low + corners;
            for (int i = 0; i < 2 * corners; i++) {
                Coordinate corner = ring[i % corners];
                mesh.vertex(place(corner.x + x), i < corners ? 0 : top, place(corner.y + y));
            }
            boolean facesDown = Orientation.isCCWArea(ring);
            addCap(mesh, footprint.triangles(), low, facesDown);
            addCap(mesh, footprint.triangles(), high, !facesDown);
            for (int i = 0; i < corners; i++) {
                int from = facesDown ? i : (i + 1) % corners;
                int to = facesDown ? (i + 1) % corners : i;
                mesh.quad(low + from, high + from, high + to, low + to);
            }
            surfaces.fill(surface, mesh.triangleCount());
        }

        private void merge() throws MapException {
            blocks.trace(new RectangleUnion.Outline() {
                @Override
                public void area(float x0, float z0, float x1, float z1) throws MapException {
                    addLevelQuad(mesh, x0, z0, x1, z1, top);
                    addLevelQuad(mesh, x1, z0, x0, z1, 0);
                }

                @Override
                public void edge(float x0, float z0, float x1, float z1) throws MapException {
                    addSide(x0, z0, x1, z1);
                }
            });
            for (Map.Entry<Placement, Lattice.Region> region : regions.entrySet()) {
                double x = region.getKey().x();
                double y = region.getKey().y();
                region.getValue().trace(new Outline() {
                    @Override
                    public void area(double... corners) throws MapException {
                        addLevelPiece(mesh, corners, x, y, top, true);
                        addLevelPiece(mesh, corners, x, y, 0, false);
                    }

                    @Override
                    public void edge(double x0, double y0, double x1, double y1) throws MapException {
                        addSide(place(x0 + x), place(y0 + y), place(x1 + x), place(y1 + y));
                    }
                });
            }
            surfaces.fill(surface, mesh.triangleCount());
        }

        private void addSide(float x0, float z0, float x1, float z1) throws MapException {
            mesh.quad(
                    mesh.vertex(x0, 0, z0), mesh.vertex(x0, top, z0),
                    mesh.vertex(x1, top, z1), mesh.vertex(x1, 0, z1));
        }
    }

    /** The surfaces of the ground between the walls. */
    public GroundPaint paint() {
        return paint;
    }

    /** The 2D map of these walls and their paint, which may have no collision. Call once. */
    public GameMap toMap(String name, Grid grid, TriangleMesh ground) throws MapException {
        return GameMap.of(name, build())
                .withFrame(new Frame(UpAxis.Y, unitsPerMeter(scale)))
                .withGrid(grid)
                .withSurfaces(surfaces.build())
                .withPatches(paint.build(surfaces))
                .withGround(ground);
    }

    /** Call once. */
    TriangleMesh build() throws MapException {
        for (Batch batch : batches.values()) {
            batch.merge();
        }
        return mesh.build();
    }

    /** The floor of a 2D map, from the origin to (width, 0, depth) in map units. */
    public static TriangleMesh ground(double width, double depth) throws MapException {
        MeshBuilder ground = new MeshBuilder();
        addLevelQuad(ground, 0, 0, width, depth, 0);
        return ground.build();
    }

    /** The floor under a box of columns and rows, whose greatest corner is the first cell past it. */
    public TriangleMesh groundUnder(Lattice lattice, Envelope cells) throws MapException {
        MeshBuilder ground = new MeshBuilder();
        lattice.cover(cells, floorInto(ground, 0, 0));
        return ground.build();
    }

    /** The floor under boxes of the plan, which may overlap or lie apart. */
    public TriangleMesh groundUnder(List<Envelope> boxes) throws MapException {
        RectangleUnion union = new RectangleUnion();
        for (Envelope box : boxes) {
            union.add(place(box.getMinX()), place(box.getMinY()), place(box.getMaxX()), place(box.getMaxY()));
        }
        MeshBuilder ground = new MeshBuilder();
        union.trace((x0, z0, x1, z1) -> addLevelQuad(ground, x0, z0, x1, z1, 0));
        return ground.build();
    }

    /** An outline that adds its areas to the ground at y = 0, moved by (x, y). */
    Outline floorInto(MeshBuilder ground, double x, double y) {
        return corners -> addLevelPiece(ground, corners, x, y, 0, true);
    }

    /** The unit of a 2D map: centimetres, or metres when a pixel is less than a fifth of a unit. */
    public static double unitsPerMeter(double unitsPerPixel) {
        return unitsPerPixel < 0.2 ? 1 : 100;
    }

    /** A plan coordinate in map units. Adding zero turns -0 into 0, which would otherwise sort apart from it. */
    public float place(double planCoordinate) throws MapException {
        checkDistance(planCoordinate);
        return (float) (Math.rint(planCoordinate * SNAP_STEPS) / SNAP_STEPS * scale) + 0f;
    }

    public static void checkDistance(double planCoordinate) throws MapException {
        if (!(Math.abs(planCoordinate) <= MAX_COORDINATE)) {
            throw new MapException(
                    "it lies more than the limit of " + MAX_COORDINATE + " pixels from the origin; move it nearer");
        }
    }

    private void addLevelPiece(MeshBuilder target, double[] corners, double x, double y, double level, boolean facesUp)
            throws MapException {
        int first = target.vertexCount();
        for (int i = 0; i < corners.length; i += 2) {
            target.vertex(place(corners[i] + x), level, place(corners[i + 1] + y));
        }
        addCap(target, Triangulator.fan(corners.length / 2), first, facesUp);
    }

    static void addCap(MeshBuilder target, int[] triangles, int first, boolean keepWinding) throws MapException {
        for (int i = 0; i < triangles.length; i += 3) {
            int second = triangles[i + (keepWinding ? 1 : 2)];
            int third = triangles[i + (keepWinding ? 2 : 1)];
            target.triangle(first + triangles[i], first + second, first + third);
        }
    }

    private static void addLevelQuad(MeshBuilder mesh, double x0, double z0, double x1, double z1, double y)
            throws MapException {
        mesh.quad(mesh.vertex(x0, y, z0), mesh.vertex(x0, y, z1), mesh.vertex(x1, y, z1), mesh.vertex(x1, y, z0));
    }
}
