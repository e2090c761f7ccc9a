package citadel.spatial.internal.crowd;

import static citadel.spatial.internal.crowd.CheckedCrowd.at;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.movement.WalkerStatus;
import citadel.spatial.nav.Costs;
import citadel.spatial.nav.PathResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class WalkerStatusTest {
    /** A zigzag between three walls, and an island. */
    private static final Level ZIGZAG = CheckedCrowd.bake(new Blockout()
            .floor(-15, -8, 15, 8, 0)
            .box(-6, -8, -5, 5, 0, 3)
            .box(0, -5, 1, 8, 0, 3)
            .box(6, -8, 7, 5, 0, 3)
            .floor(30, -8, 40, 8, 0));

    private static final WalkOptions WALK = WalkOptions.at(3);

    private final CheckedCrowd yard = new CheckedCrowd(ZIGZAG);
    private final Walker walker = yard.add(at(-12, -6));

    private static double length(Vec3 start, List<Vec3> corners) {
        double length = 0;
        for (int i = 0; i < corners.size(); i++) {
            length += corners.get(i).distanceTo(i == 0 ? start : corners.get(i - 1));
        }
        return length;
    }

    @Test
    void allAlongTheWayThePathIsAsLongAsAFreshSearchFindsAndLookingChangesNothing() {
        Vec3 goal = at(12, -6);
        CheckedCrowd unwatched = new CheckedCrowd(ZIGZAG);
        unwatched.add(walker.position()).walkTo(goal, WALK);
        walker.walkTo(goal, WALK);
        for (int second = 0; second < 14; second++) {
            yard.run(1);
            unwatched.run(1);
            List<Vec3> path = StatusReader.of(walker, 32).path();
            PathResult.Route fresh = (PathResult.Route) requireNonNull(yard.overlay.navigator("default"))
                    .findPath(walker.position(), goal, false, Costs.OF_THE_MAP);

            double expected = length(walker.position(), fresh.points());
            assertThat(length(walker.position(), path)).isBetween(expected - 0.3, expected + 0.3);
            assertThat(path.get(path.size() - 1).distanceTo(goal)).isLessThan(0.15);
            assertThat(yard.positions()).isEqualTo(unwatched.positions());
        }
    }

    @Test
    void thePathHasBothEndsOfALinkAndStopsAtTheLimit() {
        yard.overlay.addLink(new OffMeshLink(at(14, 0), at(31, 0), false, 1));
        walker.walkTo(at(38, 5), WALK);
        yard.step();

        List<Vec3> path = StatusReader.of(walker, 32).path();
        assertThat(path.subList(path.size() - 3, path.size()))
                .map(corner -> Math.round(corner.x()))
                .containsExactly(14L, 31L, 38L);
        assertThat(StatusReader.of(walker, 2).path()).isEqualTo(path.subList(0, 2));
    }

    @Test
    void theStateFollowsTheOrder() {
        assertThat(StatusReader.of(walker, 32).state()).isEqualTo(WalkerStatus.State.IDLE);
        walker.walkTo(at(12, -6), WALK);
        assertThat(StatusReader.of(walker, 32).state()).isEqualTo(WalkerStatus.State.PLANNING);
        yard.step();
        assertThat(StatusReader.of(walker, 32).state()).isEqualTo(WalkerStatus.State.WALKING);

        yard.overlay.addObstacle(new Obstacle.Box(new Vec3(-5.5, 1, 6.5), new Vec3(1, 2, 3), 0));
        assertThat(StatusReader.of(walker, 32).path()).allMatch(corner -> corner.x() < -6);
        yard.run(1);
        assertThat(StatusReader.of(walker, 32))
                .isEqualTo(new WalkerStatus(WalkerStatus.State.UNREACHABLE, at(12, -6), 0, List.of()));
    }
}
