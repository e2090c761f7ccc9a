package citadel.spatial;

import static citadel.spatial.Levels.length;
import static citadel.spatial.Levels.route;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.Town;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.OffMeshLink;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.Terrain;
import citadel.spatial.nav.Costs;
import citadel.spatial.nav.PathResult;
import citadel.spatial.nav.PathResult.Failure;
import citadel.spatial.nav.PathResult.Route;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverlayTest {
    private static final Agent AGENT = new Agent(0.4, 1.8, 0.4, 45, 0.2);
    private static final Vec3 WEST = at(2, 10);
    private static final Vec3 EAST = at(18, 10);
    private static final Obstacle DOOR = box(10, 10, 0.2, 2);

    private static Level field;

    /** Two rooms with a doorway between, and an upper storey that nothing leads to. */
    private static Level house;

    @BeforeAll
    static void bake() throws MapException {
        field = bake(new Blockout().floor(0, 0, 100, 100, 0));
        house = bake(new Blockout()
                .floor(0, 0, 20, 20, 0)
                .floor(0, 0, 20, 20, 3)
                .box(9.9, 0, 10.1, 9, 0, 2.5)
                .box(9.9, 11, 10.1, 20, 0, 2.5));
    }

    private static Level bake(Blockout level) throws MapException {
        return Levels.bake(level.map("level").withAgent(AGENT));
    }

    private static Vec3 at(double x, double z) {
        return new Vec3(x, 0, z);
    }

    private static Obstacle box(double x, double z, double width, double depth) {
        return new Obstacle.Box(new Vec3(x, 1, z), new Vec3(width, 2, depth), 0);
    }

    private static MeshNavigator walker(Overlay room) {
        return Levels.navmesh(room, Agent.DEFAULT_NAME);
    }

    @Test
    void aDoorClosesOneRoomAndOneStorey() {
        Overlay room = new Overlay(house);
        Overlay other = new Overlay(house);
        long door = room.addObstacle(DOOR);

        assertThat(walker(room).findPath(WEST, EAST, false)).isEqualTo(Failure.UNREACHABLE);
        Route partial = (Route) walker(room).findPath(WEST, EAST, true);
        assertThat(partial.points().get(partial.points().size() - 1).x()).isCloseTo(9.5, within(0.15));
        assertThat(route(walker(room), new Vec3(2, 3, 10), new Vec3(18, 3, 10))).hasSize(2);
        assertThat(route(walker(other), WEST, EAST)).hasSize(2);
        assertThat(route(house.navigator(), WEST, EAST)).hasSize(2);

        assertThat(room.removeObstacle(door)).isTrue();
        assertThat(room.removeObstacle(door)).isFalse();
        assertThat(route(walker(room), WEST, EAST)).hasSize(2);
    }

    @Test
    void aPointAgainstADoorStaysOnItsOwnSide() {
        Overlay room = new Overlay(house);
        room.addObstacle(DOOR);
        assertThat(walker(room).isReachable(WEST, at(9.89, 10))).isTrue();
        assertThat(walker(room).isReachable(EAST, at(9.89, 10))).isFalse();
        assertThat(walker(room).isReachable(EAST, at(10.11, 10))).isTrue();
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            assertThat(walker(room)
                            .randomPointNear(at(9, 10), i % 2 == 0 ? 5 : Double.POSITIVE_INFINITY, random)
                            .x())
                    .isLessThan(10);
        }
    }

    @Test
    void aCrateBlocksOnlyItsFootprint() {
        Overlay room = new Overlay(field);
        room.addObstacle(box(50, 50, 2, 2));
        MeshNavigator walker = walker(room);

        assertThat(route(walker, at(45, 51.42), at(55, 51.42))).hasSize(2);
        // Two tangents, two arcs and the side.
        double tangent = Math.sqrt(4 * 4 + 1 - 0.4 * 0.4);
        double arc = 0.4 * (Math.atan2(1, 4) + Math.asin(0.4 / Math.hypot(4, 1)));
        assertThat(length(route(walker, at(45, 50), at(55, 50)))).isCloseTo(2 * (tangent + arc) + 2, within(0.025));
        assertThat(walker.findPath(at(45, 50), at(50, 50), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(walker.nearestPoint(at(50.5, 50)).distanceTo(at(51.4, 50))).isLessThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.35, true", "0, 0.45, false", "1.85, 2.5, true", "1.7, 2.5, false", "-2, -0.1, true"})
    void anObstacleThatCanBeSteppedOnOrWalkedUnderIsNotInTheWay(double bottom, double top, boolean open) {
        Overlay room = new Overlay(house);
        room.addObstacle(new Obstacle.Box(new Vec3(10, (bottom + top) / 2, 10), new Vec3(1, top - bottom, 3), 0));
        assertThat(walker(room).isReachable(WEST, EAST)).isEqualTo(open);
    }

    @Test
    void aTurnedBoxBlocksPathsWhereItBlocksRaysWhicheverAxisIsUp() throws MapException {
        TriangleMesh floor = TriangleMesh.of(
                new float[] {0, 0, 0, 2000, 0, 0, 2000, 2000, 0, 0, 2000, 0}, new int[] {0, 1, 2, 0, 2, 3});
        Overlay zUp = new Overlay(Levels.bake(GameMap.of("z", floor).withFrame(new Frame(UpAxis.Z, 100))));
        zUp.addObstacle(new Obstacle.Box(new Vec3(1000, 1000, 100), new Vec3(1000, 20, 200), Math.PI / 4));
        assertThat(zUp.collision().lineOfSight(new Vec3(1200, 1300, 50), new Vec3(1300, 1200, 50)))
                .isFalse();
        assertThat(route(walker(zUp), new Vec3(1200, 1300, 0), new Vec3(1300, 1200, 0)))
                .hasSizeGreaterThan(2);
        assertThat(route(walker(zUp), new Vec3(1200, 700, 0), new Vec3(1300, 800, 0)))
                .hasSize(2);

        Overlay yUp = new Overlay(field);
        yUp.addObstacle(new Obstacle.Box(new Vec3(10, 1, 10), new Vec3(10, 2, 0.2), Math.PI / 4));
        assertThat(yUp.collision().lineOfSight(new Vec3(12, 1, 7), new Vec3(13, 1, 8)))
                .isFalse();
        assertThat(route(walker(yUp), at(12, 7), at(13, 8))).hasSizeGreaterThan(2);
        assertThat(route(walker(yUp), at(12, 13), at(13, 12))).hasSize(2);
    }

    @Test
    void aHundredObstaclesAndOneAcrossSixteenTilesAllBlockAndAllGo() {
        Overlay room = new Overlay(field);
        MeshNavigator walker = walker(room);
        List<Long> ids = new ArrayList<>(List.of(room.addObstacle(box(65, 65, 62, 62))));
        for (int i = 0; i < 100; i++) {
            ids.add(room.addObstacle(box(3 + 3 * (i / 10), 3 + 3 * (i % 10), 1, 1)));
        }
        for (int i = 0; i < 100; i++) {
            Vec3 start = at(1.5 + 3 * (i / 10), 3 + 3 * (i % 10));
            assertThat(length(route(walker, start, start.plus(at(3, 0))))).isBetween(3.6, 3.9);
            assertThat(route(walker(new Overlay(field)), start, start.plus(at(3, 0))))
                    .hasSize(2);
        }
        assertThat(length(route(walker, at(33, 65), at(97, 65)))).isCloseTo(2 * 62 + 1.3, within(1.0));
        Random random = new Random(2);
        for (int i = 0; i < 500; i++) {
            Vec3 point = walker.randomPoint(random);
            assertThat(Math.max(Math.abs(point.x() - 65), Math.abs(point.z() - 65)))
                    .isGreaterThan(31.2);
        }
        ids.forEach(room::removeObstacle);
        assertThat(route(walker, at(33, 65), at(97, 65))).hasSize(2);
    }

    @Test
    void amongManyObstaclesThereIsARouteExactlyWhereAFloodGets() throws MapException {
        Overlay room = new Overlay(Levels.bake(Town.generate(100).withAgent(AGENT)));
        Random random = new Random(4);
        for (int i = 0; i < 400; i++) {
            room.addObstacle(Clutter.random(room.level().navmesh("default").randomPoint(random), 5, 2, random));
        }
        Terrain terrain = walker(room).terrain();
        PolygonMesh mesh = terrain.mesh();
        int[] outcomes = new int[2];
        for (int trip = 0; trip < 400; trip++) {
            MeshPoint start = new MeshPoint();
            MeshPoint goal = new MeshPoint();
            terrain.snap(walker(room).randomPoint(random), start);
            terrain.snap(walker(room).randomPoint(random), goal);
            BitSet reached = new BitSet();
            for (Deque<Integer> open = new ArrayDeque<>(List.of(start.polygon)); !open.isEmpty(); ) {
                int polygon = open.pop();
                for (int edge = mesh.firstEdge(polygon);
                        !reached.get(polygon) && edge < mesh.edgeLimit(polygon);
                        edge++) {
                    if (mesh.twin(edge) != PolygonMesh.WALL) {
                        open.push(mesh.polygon(mesh.twin(edge)));
                    }
                }
                reached.set(polygon);
            }
            assertThat(terrain.route(start, goal, Costs.OF_THE_MAP) != null).isEqualTo(reached.get(goal.polygon));
            outcomes[reached.get(goal.polygon) ? 1 : 0]++;
        }
        assertThat(Math.min(outcomes[0], outcomes[1])).isGreaterThan(20);
    }

    @Test
    void obstaclesOutsideTheMapLeaveNothingBehind() {
        Overlay room = new Overlay(house);
        for (int i = 0; i < 10_000; i++) {
            long id = room.addObstacle(box(i % 2 == 0 ? -500 : 1e15, 500, 2, 2));
            assertThat(i % 3 > 0 || walker(room).isReachable(WEST, EAST)).isTrue();
            room.removeObstacle(id);
        }
        room.addObstacle(DOOR);
        assertThat(walker(room).isReachable(WEST, EAST)).isFalse();
    }

    @Test
    void withAllTheGroundCoveredThereIsNoPoint() {
        Overlay room = new Overlay(field);
        room.addObstacle(box(50, 50, 200, 200));
        assertThat(walker(room).nearestPoint(WEST)).isNull();
        assertThat(walker(room).randomPoint(new Random(1))).isNull();
        assertThat(walker(room).findPath(WEST, EAST, true)).isEqualTo(Failure.START_OFF_MESH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"town", "dungeon", "nav_test", "undulating"})
    void onRealLevelsRoutesAvoidObstaclesAndComeBackExactly(String name) throws MapException {
        Level level = Levels.bake(name.equals("town") ? Levels.smallTown() : Levels.recastDemo(name));
        double radius = level.map().agentOrDefault().radius();
        Overlay room = new Overlay(level);
        Random random = new Random(3);
        List<Vec3> ends = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            ends.add(level.navmesh("default").randomPoint(random));
        }
        for (int i = 0; i < 10; i++) {
            room.addObstacle(
                    Clutter.random(level.navmesh("default").randomPoint(random), 10 * radius, 6 * radius, random));
        }
        List<PathResult> before = routes(walker(room), ends);
        List<Long> ids = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            ids.add(room.addObstacle(
                    Clutter.random(level.navmesh("default").randomPoint(random), 10 * radius, 6 * radius, random)));
            walker(room).terrain().version();
        }
        List<PathResult> during = routes(walker(room), ends);
        assertThat(during).isNotEqualTo(before);
        Vec3 waist = new Vec3(0, 3 * radius, 0);
        for (PathResult result : during) {
            List<Vec3> points = result instanceof Route route ? route.points() : List.of();
            for (int i = 1; i < points.size() - 1; i++) {
                var hit = room.collision()
                        .raycast(points.get(i - 1).plus(waist), points.get(i).minus(points.get(i - 1)));
                assertThat(hit == null ? 0 : hit.obstacle())
                        .as("leg to %s", points.get(i))
                        .isZero();
            }
        }
        ids.forEach(room::removeObstacle);
        assertThat(routes(walker(room), ends)).isEqualTo(before);
    }

    private static List<PathResult> routes(MeshNavigator navigator, List<Vec3> ends) {
        List<PathResult> routes = new ArrayList<>();
        for (int i = 1; i < ends.size(); i++) {
            routes.add(navigator.findPath(ends.get(i - 1), ends.get(i), true));
        }
        return routes;
    }

    @Test
    void aFortyMetreLinkJoinsIslandsOneWay() throws MapException {
        Overlay room = new Overlay(bake(new Blockout().floor(0, 0, 10, 10, 0).floor(48, 0, 58, 10, 0)));
        long link = room.addLink(new OffMeshLink(at(9, 5), at(49, 5), false, 1));

        Route there = (Route) walker(room).findPath(at(1, 1), at(57, 9), false);
        assertThat(there.points()).extracting(Vec3::x).containsExactly(9.0, 49.0, 57.0);
        assertThat(there.linkEnds()).containsExactly(1);
        assertThat(walker(room).findPath(at(57, 9), at(1, 1), false)).isEqualTo(Failure.UNREACHABLE);
        Route partial = (Route) walker(room).findPath(at(1, 1), at(90, 5), true);
        assertThat(partial.points().get(2).x()).isCloseTo(57.5, within(0.2));

        room.removeLink(link);
        assertThat(walker(room).isReachable(at(1, 1), at(57, 9))).isFalse();
    }

    @Test
    void aLadderOfTheMapWorksBothWaysUntilItsFootIsCovered() throws MapException {
        Vec3 top = new Vec3(5, 3, 5);
        Level level = Levels.bake(house.map()
                .withRules(WalkRules.NONE.withLinks(List.of(new OffMeshLink(at(5, 5), top, true, 1)))));
        Vec3 upstairs = new Vec3(15, 3, 15);
        assertThat(((Route) level.navmesh("default").findPath(WEST, upstairs, false)).linkEnds())
                .containsExactly(1);

        Overlay room = new Overlay(level);
        assertThat(length(route(walker(room), top, at(5, 5)))).isCloseTo(3, within(0.2));
        long crate = room.addObstacle(box(5, 5, 3, 3));
        assertThat(walker(room).isReachable(upstairs, WEST)).isFalse();
        room.addObstacle(box(5, 7.5, 1, 1));
        room.removeObstacle(crate);
        assertThat(walker(room).isReachable(upstairs, WEST)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0.9, 1", "1.2, 0"})
    void aLinkIsTakenOnlyWhereItIsCheaper(double cost, int taken) {
        Overlay room = new Overlay(field);
        room.addLink(new OffMeshLink(at(10, 52), at(90, 52), false, cost));
        assertThat(((Route) walker(room).findPath(at(10, 50), at(90, 50), false)).linkEnds())
                .hasSize(taken);
    }

    @Test
    void someoneWhoIsShutInStaysUnderAnObstacleRatherThanPassAWall() {
        Overlay room = new Overlay(house);
        room.addObstacle(box(8, 7, 0.2, 2));
        room.addObstacle(box(9, 8, 2, 0.2));
        room.addObstacle(box(9, 6, 2, 0.2));
        Terrain terrain = walker(room).terrain();
        MeshPoint place = new MeshPoint();
        assertThat(terrain.snap(at(9.2, 7), place)).isTrue();

        long crate = room.addObstacle(box(9, 7, 1.2, 1.2));
        assertThat(terrain.relocate(place)).isFalse();

        room.removeObstacle(crate);
        assertThat(terrain.relocate(place)).isTrue();
        assertThat(terrain.onRealGround(place).distanceTo(at(9.2, 7))).isLessThan(0.01);
    }

    @Test
    void someoneUnderANewObstacleLeavesByTheNearSideAndPassesNoDoor() {
        Overlay room = new Overlay(house);
        room.addObstacle(DOOR);
        Terrain terrain = walker(room).terrain();
        MeshPoint place = new MeshPoint();
        assertThat(terrain.snap(at(9.45, 10), place)).isTrue();
        int version = terrain.version();

        room.addObstacle(box(8, 10, 4, 6));
        assertThat(terrain.isCurrent(place.polygon, version)).isFalse();
        assertThat(terrain.relocate(place)).isTrue();
        Vec3 out = terrain.onRealGround(place);
        assertThat(out.x()).isLessThan(9.9);
        assertThat(Math.abs(out.z() - 10)).isCloseTo(3.4, within(0.05));
    }
}
