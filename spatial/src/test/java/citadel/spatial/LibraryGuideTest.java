package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooker;
import citadel.fixtures.Blockout;
import citadel.fixtures.LayeredLevel;
import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/guide/library.md that is not in the example project, on that project's level. */
class LibraryGuideTest {
    private static final Path ROOT = Path.of(System.getProperty("citadel.root"));

    private static GameMap map;
    private static Level level;

    private final Vec3 start = new Vec3(2, 0, 2);
    private final Vec3 goal = new Vec3(18, 0, 2);

    @BeforeAll
    static void bakeTheExamplesLevel() throws MapException {
        map = Cooker.cook(ROOT.resolve("examples/pathfinding/yard.obj")).map();
        level = Level.bake(map);
    }

    @Test
    void theGuideQuotesOnlyCodeThatIsRun() throws IOException {
        String run = Files.readString(ROOT.resolve("examples/pathfinding/src/main/java/example/Pathfinding.java"))
                + Files.readString(ROOT.resolve("spatial/src/test/java/citadel/spatial/LibraryGuideTest.java"));
        List<String> quoted = Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/guide/library.md")))
                .results()
                .map(block -> block.group(1).replaceAll("\\s", ""))
                .toList();

        assertThat(quoted).hasSize(7);
        assertThat(run.replaceAll("\\s", "")).contains(quoted);
    }

    @Test
    void anObstacleClosesTheGap() {
        Overlay room = new Overlay(level);
        Navigator navigator = room.navigator(Agent.DEFAULT_NAME);
        long gate = room.addObstacle(new Obstacle.Box(new Vec3(10, 1, 8.5), new Vec3(1, 2, 3), 0));
        boolean whileShut = navigator.isReachable(start, goal); // false
        room.removeObstacle(gate);
        boolean whileOpen = navigator.isReachable(start, goal); // true

        assertThat(whileShut).isFalse();
        assertThat(whileOpen).isTrue();
    }

    @Test
    void aBodyLandsOnTheFloor() {
        MovementRules rules = level.rules();
        Vec3 above = new Vec3(2, 5, 2);
        Body body = rules.newBody(rules.defaultBody(), above, above, Vec3.ZERO);
        while (!body.isResting()) {
            body.step(1.0 / 60);
        }

        assertThat(body.isGrounded()).isTrue();
        assertThat(body.position().y()).as("half of 0.9 m").isCloseTo(0.45, within(0.001));
    }

    @Test
    void aMoveThroughTheWallIsRefused() {
        MoveLimits limits = MoveLimits.defaultFor(level.collision());
        MoveValidator validator = level.rules().newMoveValidator(limits, new Vec3(9, 0, 2), 0);
        MoveVerdict verdict = validator.check(new Vec3(11, 0, 2), 0.1); // WALL

        assertThat(verdict).isEqualTo(MoveVerdict.WALL);
    }

    @Test
    void theSameCodeWalksAnActorOnANavmeshAndOnALayeredGrid() throws MapException {
        assertWalks(level.rules(), start, goal, 3);

        Level grid = Level.bake(new LayeredLevel("3#3", "333").map("grid"));
        assertWalks(grid.rules(), Layers.point(0, 0, 3), Layers.point(2, 0, 3), 48);
    }

    private static void assertWalks(MovementRules rules, Vec3 from, Vec3 goal, double speed) {
        RecordingActor actor = new RecordingActor(1, from);

        Crowd crowd = rules.newCrowd();
        crowd.add(actor);
        crowd.join(actor, rules.navigator(Agent.DEFAULT_NAME, false), null);
        crowd.walkTo(actor, goal, WalkOptions.at(speed));
        for (int tick = 0; tick < 600; tick++) {
            crowd.step(1.0 / 60);
        }

        assertThat(actor.events).containsExactly(CrowdEvent.ARRIVED);
        assertThat(actor.feet.distanceTo(goal)).isLessThan(0.01);
        assertThat(actor.steered).isFalse();
    }

    @Test
    void aStoredBakeOpens() throws MapException {
        BakedNavigation baked = Baker.bake(map, BakeProgress.NONE);
        BakedNavigation stored = new BakedNavigation(baked.fingerprint(), baked.data());
        boolean isCurrent = stored.fingerprint().equals(Baker.fingerprint(map));
        Level level = isCurrent ? Level.of(map, stored) : Level.bake(map);

        assertThat(isCurrent).isTrue();
        assertThat(level.navigator().isReachable(start, goal)).isTrue();
    }

    @Test
    void oneCallBakesForEveryAgent() throws MapException {
        GameMap door = new Blockout()
                .floor(-15, -8, 15, 8, 0)
                .box(0, -8, 1, -0.6, 0, 3)
                .box(0, 0.6, 1, 8, 0, 3)
                .map("door");
        Level two = Level.bake(door.withRules(door.rules().withAgents(Map.of("giant", new Agent(0.8, 2.5, 0.4, 45)))));
        Vec3 west = new Vec3(-8, 0, 0);
        Vec3 east = new Vec3(8, 0, 0);

        assertThat(two.navigator().isReachable(west, east)).isTrue();
        assertThat(two.navigator("giant").findPath(west, east, false)).isEqualTo(PathResult.Failure.UNREACHABLE);
    }
}
