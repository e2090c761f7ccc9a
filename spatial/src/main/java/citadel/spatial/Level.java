package citadel.spatial;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Obstacles;
import citadel.spatial.internal.layered.GridNavigator;
import citadel.spatial.internal.layered.GridRules;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.RoomChanges;
import citadel.spatial.internal.path.PathGraph;
import citadel.spatial.internal.store.ArrayReader;
import citadel.spatial.internal.tree.Partition;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.nav.Navigator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * A map that is ready for queries. It is immutable, so any number of rooms and threads can share it. To add obstacles or
 * links, make an {@link Overlay}.
 *
 * <pre>{@code
 * Level level = Level.bake(map);
 * PathResult path = level.navigator().findPath(start, goal, false);
 * Hit hit = level.collision().raycast(origin, displacement);
 * }</pre>
 */
public final class Level {
    private final GameMap map;
    private final LevelCollision collision;
    private final Map<String, MeshNavigator> navmeshes;
    private final @Nullable GridNavigator grid;
    private final MovementRules rules;
    private final MarkerIndex markers;

    private Level(GameMap map, LevelCollision collision, Map<String, MeshNavigator> navmeshes) {
        // Keeping the stored bakes would double the memory of the navmeshes.
        this.map = map.withNavmeshes(List.of());
        this.collision = collision;
        this.navmeshes = Map.copyOf(navmeshes);
        markers = new MarkerIndex(map);
        Layers layers = map.layers();
        grid = layers == null ? null : new GridNavigator(layers, map.markers());
        rules = grid == null ? new MeshRules(collision, this.navmeshes, markers, null) : new GridRules(collision, grid);
    }

    /**
     * Bakes a navmesh for each of the map's agents, on all cores, and opens the level. A layered grid needs no bake, and is
     * only opened. Bakes that are stored in the map are not used: see {@link #of} for that.
     *
     * @throws MapException if an agent has nowhere to walk, or the map is too large to bake
     */
    public static Level bake(GameMap map) throws MapException {
        if (!Baker.needsNavmesh(map)) {
            return withoutNavigation(map);
        }
        Level level = of(map, Baker.bake(map, BakeProgress.NONE));
        for (String agent : map.agentNames()) {
            if (!agent.equals(Agent.DEFAULT_NAME)) {
                level = level.withNavmesh(agent, Baker.bake(map.forAgent(agent), BakeProgress.NONE));
            }
        }
        return level;
    }

    /** Opens a map with no navmesh. Collision works, and so does everything on a layered grid. */
    public static Level withoutNavigation(GameMap map) {
        return new Level(map, new LevelCollision(map), Map.of());
    }

    /**
     * Opens a map with the default agent's bake, which must have the map's {@link Baker#fingerprint}.
     *
     * @throws MapException if the bake's bytes are damaged
     */
    public static Level of(GameMap map, BakedNavigation navigation) throws MapException {
        ArrayReader in = new ArrayReader(navigation.data());
        Partition triangles = Partition.read(in);
        // The collision index takes as long to unpack as all the rest, so it gets its own thread.
        ForkJoinTask<Optional<LevelCollision>> unpacking =
                ForkJoinTask.adapt(() -> LevelCollision.unpack(map, triangles)).fork();
        StoredMesh mesh = StoredMesh.read(in, map);
        LevelCollision collision = unpacking.join().orElseThrow(ArrayReader::damaged);
        return new Level(map, collision, Map.of(Agent.DEFAULT_NAME, mesh.navigator(map, collision)));
    }

    /**
     * Returns this level with one more agent's navmesh, which was baked from {@link GameMap#forAgent}.
     *
     * @throws MapException if the bake's bytes are damaged
     */
    public Level withNavmesh(String agent, BakedNavigation navigation) throws MapException {
        ArrayReader in = new ArrayReader(navigation.data());
        // Every bake holds the collision index, so that it can be opened alone. Here all agents share the open one.
        Partition.read(in);
        Map<String, MeshNavigator> more = new HashMap<>(navmeshes);
        more.put(agent, StoredMesh.read(in, map).navigator(map.forAgent(agent), collision));
        return new Level(map, collision, more);
    }

    private record StoredMesh(PathGraph graph, Partition polygons) {
        static StoredMesh read(ArrayReader in, GameMap map) throws MapException {
            BakedMesh surface =
                    BakedMesh.read(in, map.requireFrame().up(), map.surfaces().names());
            Partition polygons = Partition.read(in);
            ArrayReader.require(polygons.itemCount() == surface.mesh().polygonCount());
            return new StoredMesh(PathGraph.read(in, surface), polygons);
        }

        MeshNavigator navigator(GameMap map, LevelCollision collision) {
            return new MeshNavigator(map, graph, polygons, collision);
        }
    }

    /** The map, without its stored bakes. */
    public GameMap map() {
        return map;
    }

    /** Rays, overlaps and sweeps against the map. */
    public Collision collision() {
        return collision;
    }

    /** The map's markers, by name, type and place. */
    public MarkerIndex markers() {
        return markers;
    }

    /** How bodies, players and crowds move on this level. */
    public MovementRules rules() {
        return rules;
    }

    /** The default agent's {@linkplain #navigator(String) navigator}. */
    public @Nullable Navigator navigator() {
        return navigator(Agent.DEFAULT_NAME);
    }

    /** An agent's navigator, on any kind of level. Returns null if the agent needs a navmesh and has none. */
    public @Nullable Navigator navigator(String agent) {
        return rules.navigator(agent, false);
    }

    /** An agent's navigator if it has a navmesh, and otherwise null, as on a layered grid. */
    public @Nullable Navigator navmesh(String agent) {
        return navmeshes.get(agent);
    }

    /** The polygons of an agent's {@link #navmesh}, which must exist. This reads them all, so keep the result. */
    public WalkableArea walkableArea(String agent) {
        return new WalkableArea(Objects.requireNonNull(navmeshes.get(agent), agent));
    }

    /** The queries on cells. Returns null unless the map is a layered grid. */
    public @Nullable LayeredNavigator layered() {
        return grid;
    }

    /** An agent's size. Returns null if the map has no such agent. */
    public @Nullable Agent agent(String name) {
        return map.agentNamed(name);
    }

    /** The names of all agents, with or without a navmesh. {@link Agent#DEFAULT_NAME} comes first. */
    public List<String> agentNames() {
        return map.agentNames();
    }

    LevelCollision collisionWith(Obstacles obstacles) {
        return collision.with(obstacles);
    }

    MovementRules rulesFor(LevelCollision roomCollision, RoomChanges changes) {
        return grid == null
                ? new MeshRules(roomCollision, navmeshes, markers, changes)
                : new GridRules(roomCollision, grid.forRoom(changes));
    }
}
