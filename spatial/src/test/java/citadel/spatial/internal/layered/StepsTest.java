package citadel.spatial.internal.layered;

import static citadel.map.Layers.point;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.LayeredLevel;
import citadel.map.Heading;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import citadel.spatial.nav.PathResult.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
    private static Overlay room(LayeredLevel level) {
        return new Overlay(Level.withoutNavigation(level.map("grid")));
    }

    private static LayeredNavigator grid(String... rows) {
        return room(new LayeredLevel(rows)).layered();
    }

    /** The height after each step from one end of a row, and then why the walk stops. */
    private static String walk(LayeredNavigator grid, int x, int height, Heading heading) {
        List<String> words = new ArrayList<>();
        GridStep step = grid.step(grid.positionAt(point(x, 0, height)), heading);
        while (step instanceof GridStep.Taken taken) {
            words.add((taken.isJump() ? "jump " : "") + taken.to().height());
            step = grid.step(taken.to(), heading);
        }
        words.add(((GridStep.Refusal) step).label());
        return String.join(" ", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # The table of heights.
            50    | false | 0 off_map
            5f    | false | 5 off_map
            55    | false | 5 off_map
            56    | false | height
            00    | false | 0 off_map
            0f    | false | 0 off_map
            0e    | false | 14 off_map
            # Stairs and bridges.
            304   | false | 0 4 off_map
            4ff4  | false | 4 4 4 off_map
            3f3   | false | 3 3 off_map
            3f4   | false | 3 height
            30f4  | false | 0 0 4 off_map
            0#    | false | collision
            # Ledges.
            3>4   | false | jump 4 off_map
            3>f3  | false | jump 3 3 off_map
            3<3   | false | collision
            3v3   | false | collision
            3>#   | false | collision
            3>    | false | off_map
            3>~   | false | water
            3>~   | true  | jump 1 off_map
            # Water.
            3~    | false | water
            0~    | false | water
            3~~3  | true  | 1 1 3 off_map
            4~    | true  | height
            3~4   | true  | 1 height
            3f~f3 | true  | 3 1 1 3 off_map
            3~13  | true  | 1 1 3 off_map
            013   | true  | 1 height
            31    | true  | height
            """)
    void walksEastAlongARow(String row, boolean surf, String expected) {
        assertThat(walk(grid(row).surfing(surf), 0, 0, Heading.EAST)).isEqualTo(expected);
    }

    @Test
    void aWallOnOneEdgeBlocksBothWaysAndNoOtherEdge() {
        LayeredNavigator grid = room(new LayeredLevel("333").traits(1, 0, Traits.wall(Heading.EAST)))
                .layered();
        assertThat(walk(grid, 0, 3, Heading.EAST)).isEqualTo("3 wall");
        assertThat(walk(grid, 2, 3, Heading.WEST)).isEqualTo("wall");
        assertThat(walk(grid, 1, 3, Heading.WEST)).isEqualTo("3 off_map");
    }

    @Test
    void aSurferLeavesByAWaterfallButCannotGetOnThere() {
        LayeredNavigator grid = room(new LayeredLevel("3~13").traits(2, 0, Traits.WATER | Traits.WATERFALL))
                .layered()
                .surfing(true);
        assertThat(walk(grid, 0, 3, Heading.EAST)).isEqualTo("1 1 3 off_map");
        assertThat(walk(grid, 3, 3, Heading.WEST)).isEqualTo("height");
    }

    @Test
    void theEndsOfAPathTakeTheirHeightsByTheCells() {
        LayeredNavigator grid = grid("3f30#");
        assertThat(grid.positionAt(new Vec3(15.9, 9, 0))).isEqualTo(new GridPosition(0, 0, 3));
        assertThat(grid.positionAt(new Vec3(16, 8.9, 0))).isEqualTo(new GridPosition(1, 0, 9));
        assertThat(grid.positionAt(point(1, 0, 15))).isEqualTo(new GridPosition(1, 0, 0));
        Vec3 start = point(0, 0, 0);
        assertThat(grid.findPath(start, start, false)).isEqualTo(new PathResult.Route(List.of(), List.of(), null));
        assertThat(grid.isReachable(start, point(3, 0, 7))).isTrue();
        assertThat(grid.findPath(start, point(1, 0, 4), false)).isEqualTo(Failure.UNREACHABLE);
        assertThat(grid.findPath(start, point(2, 0, 4), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(grid.findPath(start, point(4, 0, 0), false)).isEqualTo(Failure.GOAL_OFF_MESH);
        assertThat(grid.findPath(new Vec3(-0.1, 3, 8), start, true)).isEqualTo(Failure.START_OFF_MESH);
        Vec3 far = new Vec3(1e18, 1e18, -1e18);
        assertThat(((PathResult.Route) grid.findPath(start, far, true)).points())
                .endsWith(point(3, 0, 0));
        assertThat(grid.nearestPoint(far)).isEqualTo(point(3, 0, 0));
    }

    @Test
    void crossesTheWidestAndTheDeepestGrid() {
        String[] column = new String[4096];
        Arrays.fill(column, "3");
        PathResult south = grid(column).findPath(point(0, 0, 3), point(0, 4095, 3), false);
        PathResult west = grid("3".repeat(4096)).findPath(point(4095, 0, 3), point(0, 0, 3), false);
        assertThat(((PathResult.Route) south).points()).hasSize(4095);
        assertThat(((PathResult.Route) west).points()).hasSize(4095);
    }

    @ParameterizedTest
    @CsvSource({
        // A crate on the floor, one on a path's point, one level, and height 0 alone.
        "8, 16, false, false, false",
        "3, 16, false, false, false",
        "3, 1, false, true, false",
        "3.5, 1, false, true, false",
        "4, 0.2, true, false, false",
        "12, 16, true, false, false",
        "9, 1, true, true, false",
        "0, 1, false, false, false",
        "40, 16, true, true, true",
        "-8, 16, true, true, true"
    })
    void anObstacleClosesItsHeightsOfABridgeAndAllOfAnyOtherCell(
            double y, double tall, boolean under, boolean over, boolean plain) {
        Overlay room = room(new LayeredLevel("3f3", "###", "4f4", "###", "333"));
        for (int row = 0; row < 5; row += 2) {
            room.addObstacle(new Obstacle.Cylinder(new Vec3(24, y, 16 * row + 8), 8, tall));
        }
        assertThat(Stream.of(0, 2, 4).map(row -> room.layered().isReachable(point(0, row, 0), point(2, row, 0))))
                .containsExactly(under, over, plain);
    }

    @Test
    void aFenceClosesAnEdgeInItsRoomUntilItIsRemoved() {
        Overlay room = room(new LayeredLevel("3".repeat(18)));
        LayeredNavigator grid = room.layered();
        int version = ((GridNavigator) grid).version();
        long fence = room.addObstacle(new Obstacle.Box(new Vec3(257, 8, 8), new Vec3(16, 16, 1), Math.PI / 2));
        assertThat(walk(grid, 14, 3, Heading.EAST)).isEqualTo("3 obstacle");
        assertThat(walk(grid, 17, 3, Heading.WEST)).isEqualTo("3 obstacle");
        assertThat(((GridNavigator) grid).version()).isNotEqualTo(version);
        assertThat(walk(room.level().layered(), 15, 3, Heading.EAST)).isEqualTo("3 3 off_map");
        room.removeObstacle(fence);
        assertThat(walk(grid, 15, 3, Heading.EAST)).isEqualTo("3 3 off_map");
    }

    @Test
    void aTurnedBoxClosesTheCellsThatRaysFindItIn() {
        Overlay room = room(new LayeredLevel("333", "333", "333"));
        room.addObstacle(new Obstacle.Box(new Vec3(24, 8, 24), new Vec3(60, 16, 2), Math.PI / 4));
        for (int cell = 0; cell < 9; cell++) {
            GridPosition at = new GridPosition(cell % 3, cell / 3, 3);
            boolean hit = room.collision().raycast(at.point().plus(new Vec3(0, 30, 0)), new Vec3(0, -25, 0)) != null;
            assertThat(((GridNavigator) room.layered()).isCovered(at))
                    .isEqualTo(hit)
                    .isEqualTo(at.x() + at.y() == 2);
        }
    }

    @Test
    void aWalkerStepsOutOfACrateButNotBackIn() {
        Overlay room = room(new LayeredLevel("333"));
        room.addObstacle(new Obstacle.Box(point(0, 0, 3), new Vec3(16, 16, 16), 0));
        assertThat(walk(room.layered(), 0, 3, Heading.EAST)).isEqualTo("3 3 off_map");
        assertThat(walk(room.layered(), 2, 3, Heading.WEST)).isEqualTo("3 obstacle");
        assertThat(room.layered().nearestPoint(point(0, 0, 3))).isEqualTo(point(1, 0, 3));
    }

    private static Set<Integer> columnsOf(Supplier<Vec3> draw) {
        return Stream.generate(draw).limit(200).map(at -> (int) at.x() / 16).collect(Collectors.toSet());
    }

    @Test
    void randomPointsKeepToWhatCanBeWalked() {
        Random random = new Random(1);
        LayeredLevel level = new LayeredLevel("44#3f33~#3");
        Overlay room = room(level);
        LayeredNavigator grid = room.layered();
        assertThat(columnsOf(() -> grid.randomPoint(random))).containsOnly(3, 4, 5, 6);
        assertThat(columnsOf(() -> grid.surfing(true).randomPoint(random))).containsOnly(3, 4, 5, 6, 7);
        assertThat(columnsOf(() -> grid.randomPointNear(point(3, 0, 3), 32, random)))
                .containsOnly(3, 4, 5);
        room.addObstacle(new Obstacle.Cylinder(point(5, 0, 3), 8, 16));
        assertThat(columnsOf(() -> grid.randomPoint(random))).containsOnly(3, 4, 6);
        assertThat(columnsOf(() -> grid.randomPointNear(point(3, 0, 3), 99, random)))
                .containsOnly(3, 4);
        LayeredNavigator spawned =
                room(level.entity("spawn", "object", 0, 0, 4)).layered();
        assertThat(columnsOf(() -> spawned.randomPoint(random))).containsOnly(0, 1);
        assertThat(grid("#~").randomPoint(random)).isNull();
    }
}
