package citadel.spatial.internal.bake;

import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.bake.ConvexPartition.Edge;
import citadel.spatial.internal.mesh.NavFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.UnaryUnionNG;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.Poly;
import org.recast4j.recast.RecastConstants;

/**
 * Bakes a 2D map with no voxels: the free space is the ground less the walls grown by the agent's radius, computed as
 * polygons on a grid of about a thousand steps to the radius. Tiles keep the work in proportion to the map's area.
 */
final class PlanBaker {
    private static final int TILE_CELLS = 32;
    private static final int MAX_TILES_ACROSS = 128;
    /** In navigation units. */
    private static final double FINEST_STEP = 0x1p-10;
    /** A float holds every whole number up to this one exactly. */
    private static final double MAX_STEPS = 1 << 23;

    private static final int LEAST_STEPS_PER_RADIUS = 16;
    /** Marks an edge on a tile's border, or with {@link #NO_SIDE} a wall, in Recast's polygon layout. */
    private static final int OUTSIDE = 0x8000;

    private static final int NO_SIDE = 0xf;
    private static final PrecisionModel ON_GRID = new PrecisionModel(1);

    private final GeometryFactory factory = new GeometryFactory();
    private final NavFrame frame;
    /** One step of the grid, in navigation units. */
    private final double step;

    private final double radius;
    private final int tileSteps;
    private final int columns;
    private final int rows;
    private final Geometry floor;
    private final Clearance clearance;
    /** Null if the map has no surfaces. */
    private final @Nullable PlanSurfaces surfaces;

    private PlanBaker(GameMap map, Grid grid) throws MapException {
        Bounds bounds = map.ground().bounds();
        // The unit is a power of two, so that round map coordinates stay round.
        double unit = Math.scalb(2.0, Math.getExponent(map.agentOrDefault().radius()));
        double extent = Math.max(bounds.size().x(), bounds.size().z()) / unit;
        frame = new NavFrame(
                UpAxis.Y, new Vec3(bounds.min().x(), 0, bounds.min().z()), unit);
        radius = map.agentOrDefault().radius() / unit;
        step = Math.max(FINEST_STEP, Math.scalb(2.0, Math.getExponent(extent / MAX_STEPS)));
        if (radius / step < LEAST_STEPS_PER_RADIUS) {
            throw new MapException("the map is too large to bake for its agent: it is over 250,000 radii across;"
                    + " check the radius in the map's .toml file");
        }
        double tileWidth =
                Math.max(TILE_CELLS * Math.min(grid.cellWidth(), grid.cellDepth()) / unit, extent / MAX_TILES_ACROSS);
        tileSteps = (int) Math.ceil(Math.min(Math.max(tileWidth, 16 * radius), extent + 1) / step);
        columns = (int) Math.ceil(bounds.size().x() / unit / step / tileSteps);
        rows = (int) Math.ceil(bounds.size().z() / unit / step / tileSteps);

        List<Geometry> ground = new ArrayList<>();
        for (List<Coordinate> piece : PrismOutlines.of(map.ground(), this::toPlan)) {
            CoordinateList ring = new CoordinateList(piece.toArray(Coordinate[]::new));
            ring.closeRing();
            ground.add(factory.createPolygon(ring.toCoordinateArray()));
        }
        floor = ground.isEmpty() ? factory.createPolygon() : UnaryUnionNG.union(ground, ON_GRID);
        List<List<Coordinate>> obstacles = new ArrayList<>(PrismOutlines.of(map.collision(), this::toPlan));
        // The agent must keep its distance from the edge of the ground, as from a wall.
        Geometry rim = floor.getBoundary();
        for (int i = 0; i < rim.getNumGeometries(); i++) {
            Coordinate[] ring = rim.getGeometryN(i).getCoordinates();
            for (int corner = 1; corner < ring.length; corner++) {
                obstacles.add(List.of(ring[corner - 1], ring[corner]));
            }
        }
        surfaces = map.surfaces().names().isEmpty() ? null : new PlanSurfaces(map, frame, step);
        if (surfaces != null) {
            surfaces.rims().forEach(line -> obstacles.add(List.of(line.p0, line.p1)));
        }
        clearance = new Clearance(obstacles, radius / step);
        // JTS caches boxes on first use. Fill them now, before several threads read the floor.
        floor.getEnvelopeInternal();
    }

    static DetourTiles bake(GameMap map, BiConsumer<Integer, Integer> progress) throws MapException {
        if (map.requireFrame().up() != UpAxis.Y) {
            throw new MapException("a 2D map is always Y up; remove up from the map's .toml file");
        }
        PlanBaker baker = new PlanBaker(map, Objects.requireNonNull(map.grid()));
        List<BakedTile> tiles = TileWorkers.bake(baker.columns * baker.rows, () -> baker::bakeTile, progress);
        return new DetourTiles(
                baker.frame,
                (float) (baker.tileSteps * baker.step),
                tiles,
                2 * baker.radius,
                map.surfaces().names(),
                baker.surfaces == null ? 0 : baker.surfaces.tolerance());
    }

    private Coordinate toPlan(Vec3 point) {
        // Adding 0 turns -0 into 0, which JTS would hash apart.
        return new Coordinate(frame.x(point) / step + 0.0, frame.z(point) / step + 0.0);
    }

    private Optional<BakedTile> bakeTile(int index) throws MapException {
        int tileX = index % columns;
        int tileZ = index / columns;
        Envelope tile = new Envelope(0, tileSteps, 0, tileSteps);
        tile.translate((double) tileX * tileSteps, (double) tileZ * tileSteps);
        Polygon[] obstacles =
                clearance.outlinesIn(tile).stream().map(factory::createPolygon).toArray(Polygon[]::new);
        // A buffer of 0 unites any number of polygons in one pass.
        Geometry blocked = factory.createGeometryCollection(obstacles).buffer(0);
        Geometry free = overlay(
                overlay(factory.toGeometry(tile), floor, OverlayNG.INTERSECTION), blocked, OverlayNG.DIFFERENCE);
        if (surfaces != null) {
            free = surfaces.walkableParts(free);
        }
        if (free.getArea() == 0) {
            return Optional.empty();
        }
        NavMeshDataCreateParams input = detourInput(new ConvexPartition(free), tile);
        input.tileX = tileX;
        input.tileZ = tileZ;
        MeshData data = NavMeshBuilder.createNavMeshData(input);
        HeightFit fit = new HeightFit();
        List<float[]> heights = new ArrayList<>();
        List<Division> divisions = new ArrayList<>();
        for (Poly polygon : data.polys) {
            fit.begin(data, polygon);
            heights.add(fit.finish(0));
            if (surfaces != null) {
                divisions.add(surfaces.divide(BakedTile.outline(data, polygon)));
            }
        }
        return Optional.of(new BakedTile(data, heights, divisions));
    }

    private static Geometry overlay(Geometry a, Geometry b, int operation) {
        OverlayNG overlay = new OverlayNG(a, b, ON_GRID, operation);
        // Strict mode returns only areas, and drops the lines and points where something collapsed.
        overlay.setStrictMode(true);
        Geometry result = overlay.getResult();
        return result.getDimension() == 2 ? result : a.getFactory().createPolygon();
    }

    private NavMeshDataCreateParams detourInput(ConvexPartition partition, Envelope tile) throws MapException {
        List<Coordinate> points = partition.vertices();
        List<List<Integer>> polygons = partition.polygons();
        if (Math.max(points.size(), polygons.size()) >= OUTSIDE) {
            throw new MapException("the walls are too intricate to bake: more than 32,000 corners lie within "
                    + TILE_CELLS + " tiles of one another; simplify the collision shapes");
        }
        int[] vertices = new int[3 * points.size()];
        for (int i = 0; i < points.size(); i++) {
            vertices[3 * i] = (int) (points.get(i).x - tile.getMinX());
            vertices[3 * i + 2] = (int) (points.get(i).y - tile.getMinY());
        }
        Map<Edge, Integer> owners = new HashMap<>();
        for (int polygon = 0; polygon < polygons.size(); polygon++) {
            for (Edge edge : ConvexPartition.edgesOf(polygons.get(polygon))) {
                owners.put(edge, polygon);
            }
        }
        int corners = ConvexPartition.MAX_CORNERS;
        int[] layout = new int[2 * corners * polygons.size()];
        Arrays.fill(layout, RecastConstants.RC_MESH_NULL_IDX);
        for (int polygon = 0; polygon < polygons.size(); polygon++) {
            int at = 2 * corners * polygon;
            for (Edge edge : ConvexPartition.edgesOf(polygons.get(polygon))) {
                int outside = OUTSIDE | side(points.get(edge.from()), points.get(edge.to()), tile);
                layout[at] = edge.from();
                layout[corners + at++] = owners.getOrDefault(edge.reversed(), outside);
            }
        }
        NavMeshDataCreateParams input =
                BakedTile.detourInput(vertices, points.size(), layout, polygons.size(), corners);
        input.cs = (float) step;
        input.ch = (float) step;
        input.walkableRadius = (float) radius;
        input.walkableHeight = (float) radius;
        input.walkableClimb = (float) radius;
        input.bmin = new float[] {(float) (tile.getMinX() * step), 0, (float) (tile.getMinY() * step)};
        input.bmax = new float[] {(float) (tile.getMaxX() * step), 0, (float) (tile.getMaxY() * step)};
        return input;
    }

    /** The border that an edge lies on, as Recast numbers them: -X, +Z, +X, -Z. */
    private static int side(Coordinate from, Coordinate to, Envelope tile) {
        if (from.x == to.x) {
            return from.x == tile.getMinX() ? 0 : from.x == tile.getMaxX() ? 2 : NO_SIDE;
        }
        if (from.y == to.y) {
            return from.y == tile.getMaxY() ? 1 : from.y == tile.getMinY() ? 3 : NO_SIDE;
        }
        return NO_SIDE;
    }
}
