package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Integration;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.DetourOracle.Place;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.BruteForce;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On whole levels, paths agree with Detour and rays with brute force. */
class RealLevelsTest {
    private final Random random = new Random(1);

    @Integration
    @ParameterizedTest
    @ValueSource(strings = {"dungeon", "nav_test", "undulating"})
    void recastsDemoLevels(String name) throws MapException {
        check(Levels.recastDemo(name), 1000);
    }

    @Test
    void theTown() throws MapException {
        check(Levels.largeTown(), 200);
    }

    private void check(GameMap map, int queries) throws MapException {
        Level level = Levels.bake(map);
        checkPaths(level, new DetourOracle(Levels.tiles(map)), queries);
        checkRays(level, queries);
    }

    private void checkPaths(Level level, DetourOracle detour, int pairs) {
        int joined = 0;
        double ourLength = 0;
        double detourLength = 0;
        for (int i = 0; i < pairs; i++) {
            Place start = detour.randomPlace(random);
            Place goal = detour.randomPlace(random);
            List<Long> corridor = detour.corridor(start, goal);
            assertThat(level.navigator().isReachable(start.point(), goal.point()))
                    .as("from %s to %s", start.point(), goal.point())
                    .isEqualTo(!corridor.isEmpty());
            if (corridor.isEmpty()) {
                assertThat(level.navigator().findPath(start.point(), goal.point(), false))
                        .isEqualTo(PathResult.Failure.UNREACHABLE);
                continue;
            }
            joined++;
            List<Vec3> path = Levels.route(level.navigator(), start.point(), goal.point());
            ourLength += lengthInPlan(path);
            detourLength += lengthInPlan(detour.straighten(start, goal, corridor));
            // A path keeps within half the agent's height of the ground, so this line runs through the agent's body.
            Vec3 lift = new Vec3(0, 1, 0);
            for (int leg = 1; leg < path.size(); leg++) {
                assertThat(level.collision()
                                .raycast(
                                        path.get(leg - 1).plus(lift),
                                        path.get(leg).minus(path.get(leg - 1))))
                        .as("leg %d of %s", leg, path)
                        .isNull();
            }
        }
        assertThat(joined).isGreaterThan(pairs / 10);
        assertThat(ourLength / detourLength).isBetween(0.85, 1.0001);
    }

    private static double lengthInPlan(List<Vec3> path) {
        return Levels.length(
                path.stream().map(point -> new Vec3(point.x(), 0, point.z())).toList());
    }

    private void checkRays(Level level, int rays) {
        int hits = 0;
        for (int i = 0; i < rays; i++) {
            Vec3 origin = randomPoint(level.map().bounds());
            Vec3 displacement = i % 3 == 0
                    ? new Vec3(0, -50, 0)
                    : randomPoint(level.map().bounds()).minus(origin);
            Hit hit = level.collision().raycast(origin, displacement);
            assertThat(hit == null ? Double.POSITIVE_INFINITY : hit.distance())
                    .isCloseTo(BruteForce.raycast(level.map().collision(), origin, displacement), within(1e-7));
            assertThat(level.collision().lineOfSight(origin, origin.plus(displacement)))
                    .isEqualTo(hit == null);
            hits += hit == null ? 0 : 1;
        }
        assertThat(hits).isBetween(rays / 10, rays - 1);
    }

    private Vec3 randomPoint(Bounds bounds) {
        Vec3 size = bounds.size();
        return bounds.min()
                .plus(new Vec3(random.nextDouble(size.x()), random.nextDouble(size.y()), random.nextDouble(size.z())));
    }
}
