package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.nav.PathResult;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Paths cross other people's glTF levels. */
@Integration
class GltfLevelsTest {
    @Test
    void thePrototypeLevelFromEndToEnd() throws MapException {
        GameMap map = cook("proto-level", Selection.ALL);
        assertWalks(map, new Vec3(-45, 0.5, 1), new Vec3(11, 0.5, 43));
    }

    /** The tower is a miniature, whose stairs suit a walker smaller than a person. */
    @Test
    void theTowerFromBottomToTopWithoutItsOwnNavmesh() throws MapException {
        GameMap map = cook("tower-big", new Selection(List.of(), List.of("navmesh")));
        assertThat(map.surfaces().names()).containsExactly("wall", "ground", "roof");
        assertWalks(map.withAgent(new Agent(0.15, 0.5, 0.3, 45)), new Vec3(2.49, 1, -2.57), new Vec3(-1.67, 11, 0.79));
    }

    private static GameMap cook(String name, Selection selection) throws MapException {
        CookOptions options = new CookOptions(null, null, List.of(), selection, HeightmapOptions.NONE);
        return Cooker.cook(Corpus.require("meshes/levels/" + name + ".glb"), options)
                .map();
    }

    private static void assertWalks(GameMap map, Vec3 start, Vec3 goal) throws MapException {
        Level level = Levels.bake(map);
        assertThat(level.navigator().findPath(start, goal, false))
                .isInstanceOfSatisfying(
                        PathResult.Route.class,
                        route -> assertThat(route.points())
                                .endsWith(goal)
                                .allMatch(
                                        corner -> level.collision().groundBelow(corner.plus(new Vec3(0, 0.4, 0)), 0.8)
                                                != null,
                                        "stands on the level's triangles"));
    }
}
