package citadel.engine.query;

import static citadel.engine.world.Checks.length;
import static citadel.engine.world.Checks.vector;

import citadel.api.ArgumentException;
import citadel.api.MapQueries;
import citadel.api.PathOptions;
import citadel.api.World;
import citadel.api.query.Query;
import citadel.engine.maps.LoadedMap;
import citadel.engine.world.Checks;
import citadel.map.Agent;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Hit;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.nav.Costs;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The one implementation of each map query. It counts the query, checks the arguments and asks the spatial index. */
public abstract class CheckedQueries implements MapQueries {
    private final @Nullable LoadedMap map;
    private final @Nullable Overlay overlay;
    private final QueryCounts counts;
    private final Supplier<RandomGenerator> random;

    /**
     * @param map null for a world that has none
     * @param overlay a room's changes to the map, or null to ask about the map as it was loaded
     * @param random gives the calling thread a generator, for a query that brings none
     */
    protected CheckedQueries(
            @Nullable LoadedMap map, @Nullable Overlay overlay, QueryCounts counts, Supplier<RandomGenerator> random) {
        this.random = random;
        this.map = map;
        this.overlay = overlay;
        this.counts = counts;
    }

    @Override
    public List<Marker> markers(@Nullable String name, @Nullable String type) {
        return map == null
                ? List.of()
                : Collections.unmodifiableList(map.markers().find(name, type));
    }

    @Override
    public boolean hasNavmesh(String agent) {
        return map != null && map.level().agent(agent) != null && map.level().navigator(agent) != null;
    }

    @Override
    public PathResult findPath(Vec3 start, Vec3 goal, PathOptions options) {
        Navigator navigator = navigator(Query.FIND_PATH, options);
        return navigator == null
                ? PathResult.Failure.NO_NAVMESH
                : navigator.findPath(vector("start", start), vector("goal", goal), options.partial(), costs(options));
    }

    @Override
    public boolean isReachable(Vec3 start, Vec3 goal, PathOptions options) {
        Navigator navigator = navigator(Query.REACHABLE, options);
        return navigator != null && navigator.isReachable(vector("start", start), vector("goal", goal), costs(options));
    }

    @Override
    public @Nullable Vec3 nearestPoint(Vec3 point, PathOptions options) {
        Navigator navigator = navigator(Query.NEAREST_POINT, options);
        return navigator == null ? null : navigator.nearestPoint(vector("point", point));
    }

    @Override
    public @Nullable Vec3 randomPoint() {
        return randomPoint(PathOptions.DEFAULT, random.get());
    }

    @Override
    public @Nullable Vec3 randomPoint(PathOptions options, RandomGenerator random) {
        Navigator navigator = navigator(Query.RANDOM_POINT, options);
        return navigator == null ? null : navigator.randomPoint(random);
    }

    @Override
    public @Nullable Vec3 randomPointNear(Vec3 center, double radius) {
        return randomPointNear(center, radius, PathOptions.DEFAULT, random.get());
    }

    @Override
    public @Nullable Vec3 randomPointNear(Vec3 center, double radius, PathOptions options, RandomGenerator random) {
        Navigator navigator = navigator(Query.RANDOM_POINT, options);
        if (!(radius >= 0)) {
            throw new ArgumentException("radius", "radius must be a number that is not negative");
        }
        return navigator == null ? null : navigator.randomPointNear(vector("center", center), radius, random);
    }

    @Override
    public @Nullable Hit raycast(Vec3 origin, Vec3 displacement) {
        return collision(Query.RAYCAST).raycast(vector("origin", origin), vector("displacement", displacement));
    }

    @Override
    public @Nullable Hit groundBelow(Vec3 origin, double maxDistance) {
        return collision(Query.GROUND_HEIGHT).groundBelow(vector("origin", origin), length("maxDistance", maxDistance));
    }

    @Override
    public boolean lineOfSight(Vec3 start, Vec3 goal) {
        return collision(Query.LINE_OF_SIGHT).lineOfSight(vector("start", start), vector("goal", goal));
    }

    @Override
    public boolean sphereOverlap(Vec3 center, double radius) {
        return collision(Query.SPHERE_OVERLAP).sphereOverlap(vector("center", center), length("radius", radius));
    }

    @Override
    public @Nullable Hit sweep(Vec3 origin, Vec3 displacement, double radius, double height) {
        return collision(Query.SWEEP)
                .sweep(
                        vector("origin", origin),
                        vector("displacement", displacement),
                        length("radius", radius),
                        length("height", height));
    }

    @Override
    public boolean isLayered() {
        return map != null && map.level().layered() != null;
    }

    @Override
    public @Nullable Cell cell(int x, int y) {
        Layers layers = grid(Query.CELL).layers();
        if (!layers.contains(x, y)) {
            return null;
        }
        int cell = layers.cell(x, y);
        int traits = layers.traits(cell);
        return new Cell(
                layers.block(cell),
                layers.height(cell),
                layers.collision(cell),
                layers.behavior(cell),
                Heading.ALL.stream()
                        .filter(edge -> Traits.hasWall(traits, edge))
                        .toList(),
                (traits & Traits.WATER) != 0,
                (traits & Traits.WATERFALL) != 0,
                Traits.ledgeOf(traits),
                Traits.forcedOf(traits),
                (traits & Traits.SLIDE) != 0);
    }

    @Override
    public @Nullable GridStep step(int x, int y, int height, Heading direction, boolean surf) {
        LayeredNavigator grid = grid(Query.CAN_STEP);
        GridPosition from = grid.positionAt(Layers.point(x, y, gridLevel(height)));
        return from == null ? null : grid.surfing(surf).step(from, direction);
    }

    @Override
    public List<Marker> entitiesAt(int x, int y, int height) {
        return grid(Query.ENTITIES_AT).entitiesAt(x, y, gridLevel(height));
    }

    /** A loaded map may be asked on any thread. A room's world overrides this. */
    protected void checkThread() {}

    private void begin(Query query) {
        checkThread();
        counts.add(query);
    }

    private static int gridLevel(int height) {
        if (height < Layers.JOIN || height > Layers.BRIDGE) {
            throw new ArgumentException("height", "must be from 0 to 15");
        }
        return height;
    }

    private Costs costs(PathOptions options) {
        return Checks.costs(level(), options.costs());
    }

    private Collision collision(Query query) {
        begin(query);
        return overlay == null ? level().collision() : overlay.collision();
    }

    /** Null if the agent's bake failed. */
    private @Nullable Navigator navigator(Query query, PathOptions options) {
        begin(query);
        if (!options.agent().equals(Agent.DEFAULT_NAME)) {
            Checks.agent("options", level(), options.agent());
        }
        MovementRules rules = overlay == null ? level().rules() : overlay.rules();
        String problem = options.surf() ? rules.whyUnsupported(MovementRules.Feature.SURF) : null;
        if (problem != null) {
            throw new ArgumentException("options", problem);
        }
        return rules.navigator(options.agent(), options.surf());
    }

    private LayeredNavigator grid(Query query) {
        begin(query);
        LayeredNavigator grid = overlay == null ? level().layered() : overlay.layered();
        if (grid == null) {
            throw new IllegalStateException("the map is not a layered grid");
        }
        return grid;
    }

    private Level level() {
        if (map == null) {
            throw new World.NoMapException();
        }
        return map.level();
    }
}
