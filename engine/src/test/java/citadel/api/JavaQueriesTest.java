package citadel.api;

import static citadel.api.HallRoom.EAST;
import static citadel.api.HallRoom.WEST;
import static citadel.api.HallRoom.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.Heading;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.layered.GridStep;
import citadel.spatial.nav.PathResult.Failure;
import citadel.spatial.nav.PathResult.Route;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Map queries, obstacles and links, as Java logic uses them. */
class JavaQueriesTest {
    private static final Vec3 EYE = new Vec3(4, 1, 3);
    private static final Vec3 TEN_EAST = new Vec3(10, 0, 0);

    private final World world = new HallRoom().world;

    @Test
    void aWorldKnowsItsOwnMapAndTheOthers() {
        assertThat(world.mapNames()).containsExactly("depot", "flyover", "ford", "hall", "unbaked");
        assertThat(world.map().name()).isEqualTo("hall");
        assertThat(world.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(world.map("ford").data().layers().columns()).isEqualTo(3);
        assertThat(world.map("nowhere")).isNull();
        assertThat(world.markers()).containsExactly(HallRoom.START, HallRoom.RUG);
        assertThat(world.markersOfType("trap")).containsExactly(HallRoom.RUG);
        assertThat(world.markers("rug", "spawn")).isEmpty();
    }

    @Test
    void gameLogicCannotChangeTheMarkersThatRoomsShare() {
        assertThatThrownBy(() -> world.markersOfType("trap").clear()).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void anObstacleBlocksItsRoomAndNotTheLoadedMap() {
        assertThat(((Route) world.findPath(WEST, EAST)).points()).containsExactly(EAST);

        long door = world.addObstacle(HallRoom.DOOR);
        assertThat(world.findPath(WEST, EAST)).isEqualTo(Failure.UNREACHABLE);
        assertThat(world.raycast(new Vec3(4, 1, 10), TEN_EAST).obstacle()).isEqualTo(door);
        assertThat(world.map().isReachable(WEST, EAST)).isTrue();
        Route partial = (Route) world.findPath(WEST, EAST, PathOptions.DEFAULT.withPartial(true));
        assertThat(partial.shortfall()).isEqualTo(Failure.UNREACHABLE);

        assertThat(world.removeObstacle(door)).isTrue();
        assertThat(world.removeObstacle(door)).isFalse();
        assertThat(world.isReachable(WEST, EAST)).isTrue();
    }

    @Test
    void aLinkLeadsPastAClosedDoorOneWay() {
        world.addObstacle(HallRoom.DOOR);
        long link = world.addLink(new OffMeshLink(at(8, 3), at(12, 3), false, 1));

        assertThat(((Route) world.findPath(WEST, EAST)).linkEnds()).hasSize(1);
        assertThat(world.isReachable(EAST, WEST)).isFalse();
        assertThat(world.removeLink(link)).isTrue();
        assertThat(world.isReachable(WEST, EAST)).isFalse();
        assertThatThrownBy(() -> world.addLink(new OffMeshLink(WEST, at(99, 0), false, 1)))
                .isInstanceOfSatisfying(
                        ArgumentException.class, e -> assertThat(e.parameter()).isEqualTo("to"));
    }

    @Test
    void optionsChooseTheAgentAndTheSurfaces() {
        assertThat(world.isReachable(WEST, EAST, PathOptions.DEFAULT.withAgent("ogre")))
                .isFalse();
        assertThat(world.isReachable(WEST, at(19, 10))).isTrue();
        assertThat(world.isReachable(WEST, at(19, 10), PathOptions.DEFAULT.withCost("Mud", PathOptions.FORBIDDEN)))
                .isFalse();
    }

    @Test
    void pointsAreOnWalkableGround() {
        assertThat(world.nearestPoint(at(-5, 4)).distanceTo(at(0.3, 4))).isLessThan(0.2);
        assertThat(world.isReachable(WEST, world.randomPoint())).isTrue();
        assertThat(world.randomPointNear(EAST, 1).distanceTo(EAST)).isLessThan(1.05);
        assertThat(world.randomPointNear(at(99, 0), 1)).isNull();
        assertThat(world.randomPoint(PathOptions.DEFAULT, new Random(7)))
                .isEqualTo(world.randomPoint(PathOptions.DEFAULT, new Random(7)));
    }

    @Test
    void raysAndShapesMeetTheWall() {
        assertThat(world.raycast(EYE, TEN_EAST).distance()).isCloseTo(5.9, within(1e-4));
        assertThat(world.sweep(EYE, TEN_EAST, 0.5, 0).distance()).isCloseTo(5.4, within(1e-3));
        assertThat(world.groundBelow(new Vec3(19, 2, 3), Double.POSITIVE_INFINITY)
                        .surface())
                .isEqualTo("Mud");
        assertThat(world.lineOfSight(EYE, EYE.plus(TEN_EAST))).isFalse();
        assertThat(world.sphereOverlap(EYE, 0.9)).isFalse();
        assertThat(world.sphereOverlap(EYE, 1.1)).isTrue();
    }

    @Test
    void aLayeredGridAnswersAboutCells() {
        LevelMap ford = world.map("ford");

        assertThat(ford.isLayered()).isTrue();
        assertThat(ford.cell(2, 1).water()).isTrue();
        assertThat(ford.cell(3, 0)).isNull();
        assertThat(ford.step(0, 0, 3, Heading.EAST, false)).isEqualTo(GridStep.Refusal.COLLISION);
        assertThat(((GridStep.Taken) ford.step(0, 0, 3, Heading.SOUTH, false))
                        .to()
                        .point())
                .isEqualTo(new Vec3(8, 3, 24));
        assertThat(ford.entitiesAt(0, 1, 3)).extracting(Marker::name).containsExactly("sign");
        Vec3 shore = new Vec3(8, 3, 8);
        Vec3 pond = new Vec3(40, 1, 24);
        assertThat(ford.isReachable(shore, pond)).isFalse();
        assertThat(ford.isReachable(shore, pond, PathOptions.DEFAULT.withSurf(true)))
                .isTrue();
        assertThatThrownBy(() -> ford.entitiesAt(0, 0, 16)).hasMessage("height must be from 0 to 15");
        assertThatIllegalStateException().isThrownBy(() -> world.cell(0, 0));
    }

    @Test
    void aMapWhoseBakeFailedHasCollisionButNoPaths() {
        LevelMap unbaked = world.map("unbaked");

        assertThat(unbaked.hasNavmesh(Agent.DEFAULT_NAME)).isFalse();
        assertThat(unbaked.findPath(WEST, EAST)).isEqualTo(Failure.NO_NAVMESH);
        assertThat(unbaked.randomPoint()).isNull();
        assertThat(unbaked.raycast(EYE, TEN_EAST)).isNotNull();
    }

    @Test
    void aWorldWithNoMapSaysSo() {
        World empty = new HallRoom("nowhere", Map.of()).world;

        assertThat(empty.map()).isNull();
        assertThat(empty.markers()).isEmpty();
        assertThat(empty.removeObstacle(1)).isFalse();
        assertThatThrownBy(() -> empty.lineOfSight(WEST, EAST)).isInstanceOf(World.NoMapException.class);
        assertThatThrownBy(() -> empty.addObstacle(HallRoom.DOOR)).isInstanceOf(World.NoMapException.class);
    }

    @Test
    void valuesThatDoNotFitAreRefusedByName() {
        Vec3 nan = new Vec3(Double.NaN, 0, 0);

        assertThatThrownBy(() -> world.findPath(WEST, nan))
                .isInstanceOf(ArgumentException.class)
                .hasMessageStartingWith("goal must");
        assertThatThrownBy(() -> world.raycast(EYE, new Vec3(0, 0, 2e18))).hasMessageStartingWith("displacement must");
        assertThatThrownBy(() -> world.sphereOverlap(EYE, Double.NaN)).hasMessage("radius must not be negative");
        assertThatThrownBy(() -> world.nearestPoint(WEST, PathOptions.DEFAULT.withAgent("elf")))
                .hasMessage("the map has no agent 'elf'; it has default, ogre");
        assertThatThrownBy(() -> world.findPath(WEST, EAST, PathOptions.DEFAULT.withCost("Ice", 2)))
                .hasMessage("costs: the map has no surface 'Ice'; it has Mud");
        assertThatThrownBy(() -> world.addObstacle(new Obstacle.Cylinder(WEST, -0.25, 1)))
                .hasMessage("radius must be above 0, got -0.25");
        assertThatThrownBy(() -> world.addObstacle(new Obstacle.Box(WEST, nan, 0)))
                .hasMessageStartingWith("size must");
    }

    @Test
    void obstaclesAreLimitedInNumberAndInArea() {
        World small = new HallRoom("hall", Map.of("limits.obstacles_per_room", 1)).world;
        assertThatThrownBy(() -> small.addObstacle(new Obstacle.Cylinder(WEST, 5000, 1)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("10000 agent radii");

        small.addObstacle(HallRoom.DOOR);
        assertThatThrownBy(() -> small.addObstacle(HallRoom.DOOR))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("limits.obstacles_per_room");
    }
}
