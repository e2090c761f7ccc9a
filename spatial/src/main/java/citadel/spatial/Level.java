package citadel.spatial;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.spatial.collision.Collision;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.mesh.WalkableSurface;
import citadel.spatial.nav.MeshNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.path.PathGraph;
import citadel.spatial.store.ArrayReader;
import citadel.spatial.tree.Partition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** A map that is ready for queries. Immutable, and shared by every room and thread that uses the map. */
public final class Level {
    private final GameMap map;
    private final Collision collision;
    private final Map<String, MeshNavigator> navigators;
    private final @Nullable LayeredNavigator layered;

    private Level(GameMap map, Collision collision, Map<String, MeshNavigator> navigators) {
        // The stored form would only double the navmeshes' memory.
        this.map = map.withNavmeshes(List.of());
        this.collision = collision;
        this.navigators = Map.copyOf(navigators);
        Layers layers = map.layers();
        this.layered = layers == null ? null : new LayeredNavigator(layers, map.markers());
    }

    /** With no navmesh, which a layered grid does not need. */
    public static Level withoutNavigation(GameMap map) {
        return new Level(map, new Collision(map), Map.of());
    }

    /**
     * Opens the default agent's navmesh, which has the map's {@link Baker#fingerprint}. Fails if its bytes are damaged.
     */
    public static Level of(GameMap map, BakedNavigation navigation) throws MapException {
        ArrayReader in = new ArrayReader(navigation.data());
        Partition triangles = Partition.read(in);
        // The collision index takes as long to unpack as all the rest.
        ForkJoinTask<Optional<Collision>> unpacking =
                ForkJoinTask.adapt(() -> Collision.unpack(map, triangles)).fork();
        Navmesh navmesh = Navmesh.read(in, map);
        Collision collision = unpacking.join().orElseThrow(ArrayReader::damaged);
        return new Level(map, collision, Map.of(Agent.DEFAULT_NAME, navmesh.navigator(map, collision)));
    }

    /** This level and one more agent's navmesh, which was baked from {@link GameMap#forAgent}. */
    public Level withNavmesh(String agent, BakedNavigation navigation) throws MapException {
        ArrayReader in = new ArrayReader(navigation.data());
        // Every bake plans the collision index, so that any can serve alone. All agents share the one that is open.
        Partition.read(in);
        Map<String, MeshNavigator> more = new HashMap<>(navigators);
        more.put(agent, Navmesh.read(in, map).navigator(map.forAgent(agent), collision));
        return new Level(map, collision, more);
    }

    private record Navmesh(PathGraph graph, Partition polygons) {
        static Navmesh read(ArrayReader in, GameMap map) throws MapException {
            WalkableSurface surface = WalkableSurface.read(
                    in, map.requireFrame().up(), map.surfaces().names());
            Partition polygons = Partition.read(in);
            ArrayReader.require(polygons.itemCount() == surface.mesh().polygonCount());
            return new Navmesh(PathGraph.read(in, surface), polygons);
        }

        MeshNavigator navigator(GameMap map, Collision collision) {
            return new MeshNavigator(map, graph, polygons, collision);
        }
    }

    public GameMap map() {
        return map;
    }

    public Collision collision() {
        return collision;
    }

    /** The default agent's. Null if it has no navmesh, unless the map is a layered grid. */
    public @Nullable Navigator navigator() {
        return navigator(Agent.DEFAULT_NAME);
    }

    /** {@link #layered} on a layered grid, and else {@link #navmesh}. */
    public @Nullable Navigator navigator(String agent) {
        return layered != null ? layered : navmesh(agent);
    }

    /** Null if the map has no such agent, or that agent has no navmesh, as none has on a layered grid. */
    public @Nullable MeshNavigator navmesh(String agent) {
        return navigators.get(agent);
    }

    /** Null unless the map is a layered grid. */
    public @Nullable LayeredNavigator layered() {
        return layered;
    }

    /** Null if the map has no such agent. */
    public @Nullable Agent agent(String name) {
        return map.agentNamed(name);
    }

    /** {@link Agent#DEFAULT_NAME} first. An agent is listed whether or not it has a navmesh. */
    public List<String> agentNames() {
        return map.agentNames();
    }
}
