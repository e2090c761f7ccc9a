package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.fixtures.Town;
import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.internal.bake.BakeFormat;
import citadel.spatial.internal.bake.DetourTiles;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Shorthand for the tests. */
public final class Levels {
    /** Several tests use the same large levels, and baking those takes longer than the tests do. */
    private static final Map<String, DetourTiles> TILES = new HashMap<>();

    private static final Map<String, BakedNavigation> BAKES = new HashMap<>();

    private Levels() {}

    public static GameMap recastDemo(String name) throws MapException {
        return Cooker.cook(Corpus.require("meshes/recast/" + name + ".obj"), CookOptions.NONE)
                .map();
    }

    /** A town of four districts, in the voxels of the benchmark's. {@code -Dcitadel.town=500} gives that town itself. */
    public static GameMap largeTown() {
        return withCellsPerRadius(Town.generate(Integer.getInteger("citadel.town", Town.STANDARD_SIDE / 2)), 2);
    }

    /** A town of sixteen blocks. */
    public static GameMap smallTown() {
        return withCellsPerRadius(Town.generate(100), 3);
    }

    /** A small level gets six cells for each radius by itself, and a bake's time goes with the square of that. */
    public static GameMap withCellsPerRadius(GameMap map, int cells) {
        Agent agent = map.agentOrDefault();
        return map.withAgent(
                new Agent(agent.radius(), agent.height(), agent.climb(), agent.slope(), agent.radius() / cells));
    }

    public static synchronized DetourTiles tiles(GameMap map) throws MapException {
        String key = key(map);
        if (!TILES.containsKey(key)) {
            TILES.put(key, DetourTiles.bake(map, (done, total) -> {}));
        }
        return TILES.get(key);
    }

    public static synchronized Level bake(GameMap map) throws MapException {
        String key = key(map);
        if (!BAKES.containsKey(key)) {
            DetourTiles tiles = tiles(map);
            BAKES.put(key, BakeFormat.write(map, () -> tiles));
        }
        return Level.of(map, BAKES.get(key));
    }

    private static String key(GameMap map) {
        return Baker.fingerprint(map) + map.surfaces().names();
    }

    public static MeshNavigator navmesh(Overlay room, String agent) {
        return (MeshNavigator) Objects.requireNonNull(room.navigator(agent));
    }

    /** A complete route, with its start put in front. */
    public static List<Vec3> route(Navigator navigator, Vec3 start, Vec3 goal) {
        PathResult result = navigator.findPath(start, goal, false);
        assertThat(result).as("from %s to %s", start, goal).isInstanceOf(PathResult.Route.class);
        List<Vec3> points = new ArrayList<>(List.of(start));
        points.addAll(((PathResult.Route) result).points());
        assertThat(points).last().isEqualTo(goal);
        return points;
    }

    public static double length(List<Vec3> points) {
        double length = 0;
        for (int i = 1; i < points.size(); i++) {
            length += points.get(i).distanceTo(points.get(i - 1));
        }
        return length;
    }
}
