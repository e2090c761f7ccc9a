package citadel.spatial.internal.nav;

import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.Islands;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.path.PathGraph;
import citadel.spatial.internal.path.SearchContext;
import citadel.spatial.internal.path.SurfacePrices;
import citadel.spatial.internal.path.Waypoints;
import citadel.spatial.internal.tree.Partition;
import citadel.spatial.nav.Costs;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import citadel.spatial.nav.PathResult.Failure;
import citadel.spatial.nav.PathResult.Route;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Navigation on a baked mesh. This is the boundary where map coordinates become navigation coordinates and back. */
public final class MeshNavigator implements Navigator {
    /** How many random points may fall under a room's obstacles before a slower method is used. */
    private static final int MAX_DRAWS = 64;

    private final NavFrame frame;
    private final Terrain terrain;
    private final RandomPoints randomPoints;
    private final double heightTolerance;

    public MeshNavigator(GameMap map, PathGraph graph, Partition polygons, LevelCollision collision) {
        BakedMesh surface = graph.surface();
        frame = surface.frame();
        Locator locator = new Locator(map, surface, polygons, collision);
        PlacedLinks links = new PlacedLinks(graph);
        for (int i = 0; i < map.links().size(); i++) {
            // A room's links have ids above 0, so the map's own use the rest.
            links.add(-i, map.links().get(i), surface.mesh(), locator);
        }
        SurfacePrices prices = new SurfacePrices(surface, map.surfaceCosts());
        SearchContext context = new SearchContext(graph, surface.mesh(), new IntMap(), links.table(), prices);
        terrain = new Terrain(map, new MeshVersion(context, locator, 0), links);
        Islands islands = graph.islands();
        // A path may be off by a quarter of the agent's height for leaving a point out, and another for taking a
        // polygon as flat.
        heightTolerance = map.agentOrDefault().height() / frame.unit() / 4;
        BitSet spawnIslands = new BitSet();
        Snap snap = new Snap();
        for (Marker marker : map.markers()) {
            if (marker.isSpawn() && locator.snap(marker.position(), snap)) {
                spawnIslands.set(islands.of(snap.place.polygon));
            }
        }
        // Guessed ground outside a walled map would otherwise be its largest island.
        boolean guessed = map.grid() != null && map.grid().groundIsGuessed();
        Bounds playArea = guessed
                ? new Bounds(Vec3.ZERO, frame.toNav(map.collision().bounds().max()))
                : null;
        randomPoints = new RandomPoints(
                surface, islands, spawnIslands, playArea, new MainIsland(surface, islands, locator, collision));
    }

    private MeshNavigator(MeshNavigator shared, Terrain terrain) {
        this.frame = shared.frame;
        this.terrain = terrain;
        this.randomPoints = shared.randomPoints;
        this.heightTolerance = shared.heightTolerance;
    }

    /** A navigator that follows one room's obstacles and links, for that room's thread. */
    public MeshNavigator forRoom(LevelCollision collision, RoomChanges changes) {
        return new MeshNavigator(this, new RoomTerrain(terrain, collision, changes));
    }

    @Override
    public PathResult findPath(Vec3 start, Vec3 goal, boolean partial, Costs costs) {
        QueryScratch scratch = QueryScratch.get();
        Locator locator = terrain.ground().locator();
        if (!locator.snap(start, scratch.start)) {
            return Failure.START_OFF_MESH;
        }
        SearchContext context = terrain.context(costs);
        MeshPoint from = scratch.start.place;
        // An end beside the mesh is joined to it by a leg of its own, since a shortcut could clip a wall.
        int first = scratch.start.movedSideways() ? 0 : 1;
        Failure failure = Failure.GOAL_OFF_MESH;
        if (locator.snap(goal, scratch.goal)) {
            Waypoints path = scratch.finder.find(context, from, scratch.goal.place, heightTolerance);
            if (path != null) {
                return route(path, first, scratch.goal.movedSideways() ? path.count() : path.count() - 1, goal, null);
            }
            failure = Failure.UNREACHABLE;
        }
        if (!partial) {
            return failure;
        }
        MeshPoint to = terrain.nearestReachable(from, goal, costs);
        Waypoints path = Objects.requireNonNull(scratch.finder.find(context, from, to, heightTolerance));
        return route(path, first, path.count() - 1, locator.onRealGround(to), failure);
    }

    private Route route(Waypoints path, int first, int limit, Vec3 end, @Nullable Failure shortfall) {
        List<Vec3> points = new ArrayList<>(limit - first + 1);
        List<Integer> linkEnds = List.of();
        for (int i = first; i < limit; i++) {
            if (path.endsLink(i)) {
                linkEnds = linkEnds.isEmpty() ? new ArrayList<>() : linkEnds;
                linkEnds.add(points.size());
            } else if (i > 0 && path.x(i) == path.x(i - 1) && path.z(i) == path.z(i - 1)) {
                continue;
            }
            points.add(frame.toMap(path.x(i), path.y(i), path.z(i)));
        }
        points.add(end);
        return new Route(points, linkEnds, shortfall);
    }

    /** This searches only if obstacles, links or costs may have split or joined islands. */
    @Override
    public boolean isReachable(Vec3 start, Vec3 goal, Costs costs) {
        QueryScratch scratch = QueryScratch.get();
        Locator locator = terrain.ground().locator();
        return locator.snap(start, scratch.start)
                && locator.snap(goal, scratch.goal)
                && terrain.isReachable(scratch.start.place, scratch.goal.place, costs);
    }

    @Override
    public @Nullable Vec3 nearestPoint(Vec3 point) {
        MeshPoint nearest = terrain.ground().locator().nearest(point, polygon -> true);
        return nearest == null ? null : terrain.onRealGround(nearest);
    }

    @Override
    public @Nullable Vec3 randomPoint(RandomGenerator random) {
        MeshPoint point = randomPoints.anywhere(random);
        for (int draw = 1; !isOpen(point); draw++) {
            if (draw == MAX_DRAWS) {
                return nearestPoint(frame.toMap(point.x, point.y, point.z));
            }
            point = randomPoints.anywhere(random);
        }
        return terrain.onRealGround(point);
    }

    @Override
    public @Nullable Vec3 randomPointNear(Vec3 centre, double radius, RandomGenerator random) {
        Snap snap = QueryScratch.get().start;
        MeshVersion ground = terrain.ground();
        if (!ground.locator().snap(centre, snap)) {
            return null;
        }
        int island = ground.context().island(snap.place.polygon);
        boolean anywhere = radius == Double.POSITIVE_INFINITY && randomPoints.hasArea(island);
        for (int draw = 0; anywhere && draw < MAX_DRAWS; draw++) {
            MeshPoint point = randomPoints.onIsland(island, random);
            if (isOpen(point) && terrain.isReachable(snap.place, point, Costs.OF_THE_MAP)) {
                return terrain.onRealGround(point);
            }
        }
        return terrain.onRealGround(randomPoints.near(ground.mesh(), snap, radius / frame.unit(), random));
    }

    /** Moves a place from the baked mesh to the room's. Returns false if an obstacle covers it. */
    private boolean isOpen(MeshPoint place) {
        place.polygon = terrain.mesh().pieceAt(place.polygon, place.x, place.z);
        return place.polygon >= 0;
    }

    public Terrain terrain() {
        return terrain;
    }

    /** The labels of the islands that map-wide random points come from. */
    public int[] homeIslands() {
        return randomPoints.homeIslands();
    }
}
