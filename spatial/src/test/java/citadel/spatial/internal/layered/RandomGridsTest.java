package citadel.spatial.internal.layered;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomGridsTest {
    private static final int[] HEIGHTS = {0, 0, 3, 3, 4};

    private int found;
    private int unreachable;
    private int jumps;

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true", "true, true"})
    void pathsMatchABreadthFirstSearch(boolean surf, boolean crates) {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed * 7919L);
            Oracle oracle = new Oracle(random);
            Overlay room = new Overlay(Level.withoutNavigation(oracle.map()));
            Map<GridPosition, Long> ids = new HashMap<>();
            for (int round = 0; round < 4; round++) {
                for (int i = 0; crates && i < 6; i++) {
                    GridPosition crate = round == 2 && !ids.isEmpty()
                            ? ids.keySet().iterator().next()
                            : anywhere(oracle, random);
                    if (oracle.crates.add(crate)) {
                        ids.put(crate, room.addObstacle(new Obstacle.Box(crate.point(), new Vec3(16, 1, 16), i)));
                    } else {
                        oracle.crates.remove(crate);
                        room.removeObstacle(ids.remove(crate));
                    }
                }
                compare(oracle, room.layered().surfing(surf), surf, random);
            }
        }
        assertThat(found).isGreaterThan(500);
        assertThat(unreachable).isGreaterThan(500);
        assertThat(jumps).isGreaterThan(100);
    }

    private static GridPosition anywhere(Oracle oracle, Random random) {
        return new GridPosition(
                random.nextInt(oracle.width), random.nextInt(oracle.depth), HEIGHTS[random.nextInt(HEIGHTS.length)]);
    }

    private void compare(Oracle oracle, LayeredNavigator navigator, boolean surf, Random random) {
        GridPosition given = anywhere(oracle, random);
        if (oracle.solid[given.x()][given.y()]) {
            assertThat(navigator.findPath(given.point(), given.point(), true))
                    .isEqualTo(PathResult.Failure.START_OFF_MESH);
            return;
        }
        GridPosition start = oracle.arrive(given.x(), given.y(), given.height());
        Map<GridPosition, Integer> steps = oracle.stepsFrom(start, surf);
        for (int i = 0; i < 8; i++) {
            GridPosition goal = anywhere(oracle, random);
            Predicate<GridPosition> onLevel = at ->
                    goal.height() == 0 || oracle.elevation[goal.x()][goal.y()] == 0 || at.height() == goal.height();
            ToDoubleFunction<GridPosition> away = at -> planDistance(at.point(), goal.point());
            Comparator<GridPosition> better = Comparator.comparingDouble(away)
                    .thenComparing(at -> !onLevel.test(at))
                    .thenComparing(at -> at.x() != goal.x() || at.y() != goal.y() + 1)
                    .thenComparing(steps::get);
            GridPosition best = steps.keySet().stream().min(better).orElseThrow();
            boolean arrives = away.applyAsDouble(best) == 0 && onLevel.test(best);

            PathResult.Route route = (PathResult.Route) navigator.findPath(given.point(), goal.point(), true);
            GridPosition at = start;
            for (Vec3 point : route.points()) {
                GridPosition next = new GridPosition((int) point.x() / 16, (int) point.z() / 16, (int) point.y());
                assertThat(oracle.moves(at, surf)).contains(next);
                at = next;
            }
            assertThat(at).usingComparator(better).isEqualTo(best);
            assertThat(route.points()).hasSize(steps.get(best));
            assertThat(route.shortfall() == null).isEqualTo(arrives);
            assertThat(navigator.isReachable(given.point(), goal.point())).isEqualTo(arrives);
            assertThat(navigator.findPath(given.point(), goal.point(), false))
                    .isEqualTo(arrives ? route : route.shortfall());
            found += arrives ? 1 : 0;
            unreachable += route.shortfall() == PathResult.Failure.UNREACHABLE ? 1 : 0;
            jumps += route.linkEnds().size();
        }
    }

    private static double planDistance(Vec3 a, Vec3 b) {
        return new Vec3(a.x() - b.x(), 0, a.z() - b.z()).length();
    }

    @Test
    void theNearestPointIsTheNearestOfAllOpenCells() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed * 7919L);
            Oracle oracle = new Oracle(random);
            Vec3 point = new Vec3(random.nextDouble(-100, 450), 3, random.nextDouble(-100, 450));
            Vec3 expected = null;
            for (int cell = 0; cell < oracle.width * oracle.depth; cell++) {
                GridPosition at = oracle.arrive(cell % oracle.width, cell / oracle.width, 3);
                Vec3 middle = Layers.point(at.x(), at.y(), at.height());
                if (!oracle.solid[at.x()][at.y()]
                        && !oracle.isWater(at.x(), at.y())
                        && (expected == null || planDistance(middle, point) < planDistance(expected, point))) {
                    expected = middle;
                }
            }
            assertThat(Level.withoutNavigation(oracle.map()).layered().nearestPoint(point))
                    .isEqualTo(expected);
        }
    }
}
