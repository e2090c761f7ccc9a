package citadel.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.map.Agent;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.cmap.CmapReader;
import citadel.map.cmap.CmapWriter;
import citadel.spatial.Level;
import citadel.spatial.nav.PathResult.Route;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files that earlier commits cooked, which every release must open. Never cook them again.
 *
 * <p>Commit 2e2558b cooked the tower, the courtyard and the shed, and the expected values are what its {@code inspect}
 * gave. Commit 4928729 cooked the others from the files in {@code sources}, which the expected values come from.
 */
class ReleasedMapsTest {
    private static final Path FOLDER =
            Corpus.projectRoot().resolve("server/src/test/resources/citadel/server/catalog/released");

    private static MapCatalog catalog;

    @BeforeAll
    static void load(@TempDir Path cache) {
        catalog = CatalogLoader.load(FOLDER, cache);
    }

    @Test
    void theTowerKeepsItsAgentAndSurfaces() {
        Level level = catalog.find("tower").level();

        assertThat(level.map().collision().triangleCount()).isEqualTo(358);
        assertThat(level.map().bounds()).isEqualTo(new Bounds(Vec3.ZERO, new Vec3(24, 6, 24)));
        assertThat(level.map().frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(level.agentNames()).containsExactly("default");
        assertThat(level.agent("default")).isEqualTo(new Agent(0.4, 2, 0.45, 40, 0.1));
        assertThat(level.map().surfaces().names()).containsExactly("Grass", "Stone", "Wood", "Crate");
        assertThat(level.collision().groundBelow(new Vec3(3.5, 5, 14.5), 9).surface())
                .isEqualTo("Crate");
        assertThat(level.navigator().isReachable(new Vec3(3, 0, 3), new Vec3(12, 3, 9)))
                .isTrue();
    }

    @Test
    void theCourtyardKeepsItsGridAndGround() {
        Level level = catalog.find("courtyard").level();

        assertThat(level.map().collision().triangleCount()).isEqualTo(192);
        assertThat(level.map().frame()).isEqualTo(new Frame(UpAxis.Y, 100));
        assertThat(level.map().grid()).isEqualTo(new Grid(32, 32));
        assertThat(level.map().ground().bounds().max()).isEqualTo(new Vec3(960, 0, 640));
        assertThat(level.navigator().isReachable(new Vec3(144, 0, 144), new Vec3(816, 0, 528)))
                .isTrue();
    }

    @Test
    void theShedKeepsItsMarkers() {
        float half = (float) Math.sqrt(0.5);
        assertThat(catalog.find("shed").level().map().markers())
                .containsExactly(
                        Marker.point("start", "spawn", new Vec3(16, 0, 24)),
                        new Marker(
                                "Tür",
                                "door",
                                new Vec3(88, 0, 48),
                                new Marker.Rotation(0, -half, 0, half),
                                new Vec3(32, 0, 16),
                                Map.of("key", "gold", "weight", 2.5, "locked", true)));
    }

    @Test
    void everyMapOpensWithAllItsNavmeshes() {
        assertThat(catalog.skipped()).isEmpty();
        assertThat(catalog.names())
                .containsExactly("courtyard", "crossing", "deck", "garden", "harbour", "shed", "tower")
                .allMatch(name -> catalog.find(name).bakeFailures().isEmpty());
    }

    @Test
    void theGardenIsAWhole2dMap() {
        Level level = catalog.find("garden").level();
        GameMap map = level.map();

        assertThat(map.frame()).isEqualTo(new Frame(UpAxis.Y, 100));
        assertThat(map.grid()).isEqualTo(new Grid(32, 32));
        assertThat(map.collision().triangleCount()).as("one box").isEqualTo(12);
        assertThat(map.collision().bounds()).isEqualTo(new Bounds(new Vec3(64, 0, 0), new Vec3(96, 20, 96)));
        assertThat(map.ground().bounds()).isEqualTo(new Bounds(Vec3.ZERO, new Vec3(192, 0, 128)));
        assertGround(level, new Vec3(80, 20, 40), "Hedge");
        assertGround(level, new Vec3(144, 0, 40), "Mud");
        assertThat(map.surfaceCosts()).containsEntry("Mud", 3.0);
        assertThat(level.agent("default").radius()).isEqualTo(8);
        assertThat(map.markers())
                .extracting(Marker::name, Marker::type, Marker::position, Marker::properties)
                .containsExactly(
                        tuple("gate", "spawn", new Vec3(16, 0, 16), Map.of("team", "grün")),
                        tuple("round", "patrol", new Vec3(144, 0, 64), Map.of()));
        assertThat(map.markers().get(1).points())
                .containsExactly(new Vec3(112, 0, 16), new Vec3(176, 0, 16), new Vec3(176, 0, 112));
        assertThat(route(level, new Vec3(16, 0, 16), new Vec3(112, 0, 16)).points())
                .as("round the end of the hedge")
                .anyMatch(point -> point.z() > 96);
    }

    @Test
    void theHarbourKeepsItsGeometrySurfacesAndMarkers() {
        Level level = catalog.find("harbour").level();
        GameMap map = level.map();

        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.collision().triangleCount()).as("five squares").isEqualTo(10);
        assertThat(map.bounds()).isEqualTo(new Bounds(new Vec3(0, 0, -4), new Vec3(30, 4, 18)));
        assertGround(level, new Vec3(2, 0, 2), "Stone");
        assertGround(level, new Vec3(10, 0.0625, 2), "Mud");
        assertGround(level, new Vec3(28, 0, 5), "Planks");
        assertGround(level, new Vec3(3, 4, 16), "Stone");
        assertGround(level, new Vec3(3, 0, -3), "Tar");
        assertThat(map.markers())
                .extracting(Marker::name, Marker::type, Marker::position, Marker::size, Marker::properties)
                .containsExactly(
                        tuple("start", "spawn", new Vec3(2, 0, 2), Vec3.ZERO, Map.of("type", "spawn")),
                        tuple("toll", "", new Vec3(16, 1, 5), new Vec3(2, 2, 4), Map.of("fee", 2.5, "open", true)));
    }

    @Test
    void theHarbourKeepsItsAgentsLinksAndCosts() {
        Level level = catalog.find("harbour").level();
        Vec3 quay = new Vec3(2, 0, 2);
        Vec3 pier = new Vec3(28, 0, 5);
        Vec3 roof = new Vec3(3, 4, 16);

        assertThat(level.agentNames()).containsExactlyInAnyOrder("default", "ogre", "cat");
        assertThat(level.agent("default")).isEqualTo(new Agent(0.35, 1.7, 0.3, 40, 0.125));
        assertThat(level.agent("ogre")).isEqualTo(new Agent(1, 3, 0.6, 30, 0.25));
        assertThat(level.agent("cat")).isEqualTo(new Agent(0.2, 0.5, 0.25, 60, 0.1));
        assertThat(level.map().links())
                .containsExactly(
                        new OffMeshLink(new Vec3(18, 0, 5), new Vec3(25, 0, 5), false, 1),
                        new OffMeshLink(new Vec3(3, 0, 8), new Vec3(3, 4, 14), true, 2));
        assertThat(level.map().rules().costs()).isEqualTo(Map.of("Mud", 4.0));
        assertThat(level.map().rules().unwalkable()).containsExactly("Tar");

        assertThat(route(level, quay, new Vec3(18, 0, 2)).points())
                .as("round the mud")
                .anyMatch(point -> point.z() > 6.5);
        assertThat(route(level, roof, pier).linkEnds()).hasSize(2);
        assertThat(level.navigator().isReachable(pier, quay)).isFalse();
        assertThat(level.navigator().isReachable(quay, new Vec3(3, 0, -3))).isFalse();
        assertThat(level.navigator("cat").isReachable(quay, pier)).isTrue();
        assertThat(level.navigator("ogre").isReachable(quay, pier)).isFalse();
        assertThat(level.navigator("ogre").isReachable(quay, new Vec3(18, 0, 5)))
                .isTrue();
    }

    @Test
    void theDeckIsAWholeBlockLevel() {
        Level level = catalog.find("deck").level();
        GameMap map = level.map();
        Vec3 spawn = new Vec3(1.5, 0, 3.5);
        Vec3 key = new Vec3(6.5, 1, 0.5);

        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.bounds()).isEqualTo(new Bounds(new Vec3(0, -1, 0), new Vec3(8, 1, 4)));
        assertGround(level, spawn, "Grass");
        assertGround(level, new Vec3(4.5, 0.5, 1), "Wood");
        assertGround(level, key, "Stone");
        assertGround(level, new Vec3(1, 1, 1), "Hedge:unwalkable");
        assertThat(map.rules().unwalkable()).contains("Hedge:unwalkable", "Grass:underside");
        assertThat(map.markers())
                .extracting(Marker::name, Marker::type, Marker::position, Marker::properties)
                .containsExactly(
                        tuple("spawn", "spawn", spawn, Map.of("team", "red", "block_map", "main")),
                        tuple("key", "pickup", key, Map.of("block_map", "main")));
        float half = (float) Math.sqrt(0.5);
        assertThat(map.markers().get(0).rotation()).as("east").isEqualTo(new Marker.Rotation(0, -half, 0, half));
        assertThat(route(level, spawn, key).points()).last().matches(end -> end.y() > 0.9);
    }

    @Test
    void theCrossingIsAWholeLayeredGrid() {
        Level level = catalog.find("crossing").level();
        Layers layers = level.map().layers();
        Vec3 road = new Vec3(40, 3, 24);
        Vec3 door = new Vec3(24, 4, 8);
        Vec3 water = new Vec3(56, 1, 24);

        assertThat(level.map().frame()).isEqualTo(new Frame(UpAxis.Y, 16));
        assertThat(layers.columns()).isEqualTo(4);
        assertThat(cells(layers, layers::block)).containsExactly(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
        assertThat(cells(layers, layers::collision)).containsExactly(1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1);
        assertThat(cells(layers, layers::height)).containsExactly(0, 4, 0, 0, 3, 15, 3, 1, 0, 4, 0, 0, 0, 0, 0, 0);
        assertThat(cells(layers, layers::behavior)).containsExactly(0, 0, 0, 0, 0, 0, 0, 21, 0, 0, 0, 0, 0, 0, 0, 0);
        assertThat(level.collision().groundBelow(new Vec3(8, 50, 8), 99).point())
                .isEqualTo(new Vec3(8, 32, 8));
        assertThat(level.layered().entitiesAt(1, 0, 4))
                .extracting(Marker::name, Marker::type, Marker::position, Marker::properties)
                .containsExactly(tuple("door", "warp", door, Map.of("target_warp", "front")));

        assertThat(route(level, road, door).points())
                .as("under the bridge, up the stairs and over it")
                .containsExactly(
                        new Vec3(24, 3, 24),
                        new Vec3(8, 3, 24),
                        new Vec3(8, 0, 40),
                        new Vec3(24, 4, 40),
                        new Vec3(24, 4, 24),
                        door);
        assertThat(level.layered().isReachable(road, water)).isFalse();
        assertThat(level.layered().surfing(true).isReachable(road, water)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"tower.map", "courtyard.map", "shed.map", "garden.map", "harbour.map", "deck.map", "crossing.map"
            })
    void nothingIsLostInReading(String name) throws Exception {
        GameMap map = CmapReader.read(Files.readAllBytes(FOLDER.resolve(name)));

        assertThat(CmapWriter.write(map)).isEqualTo(Files.readAllBytes(FOLDER.resolve(name)));
    }

    private static void assertGround(Level level, Vec3 point, String surface) {
        var hit = level.collision().groundBelow(new Vec3(point.x(), 50, point.z()), 99);
        assertThat(hit.point().y()).isCloseTo(point.y(), within(1e-4));
        assertThat(hit.surface()).isEqualTo(surface);
    }

    private static Route route(Level level, Vec3 start, Vec3 goal) {
        return (Route) level.navigator().findPath(start, goal, false);
    }

    private static int[] cells(Layers layers, IntUnaryOperator layer) {
        return IntStream.range(0, layers.cellCount()).map(layer).toArray();
    }
}
