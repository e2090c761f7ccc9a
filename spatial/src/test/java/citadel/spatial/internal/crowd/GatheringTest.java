package citadel.spatial.internal.crowd;

import static citadel.spatial.internal.crowd.CheckedCrowd.at;
import static citadel.spatial.movement.CrowdEvent.ARRIVED;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Blockout;
import citadel.map.Vec3;
import citadel.spatial.movement.WalkOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many walkers with one goal, beyond a wall at x = 0. */
class GatheringTest {
    @ParameterizedTest(name = "{0} through a door {1} wide to {2}, {3}")
    @CsvSource({"200, 1.2, 3, 0", "100, 1, 3, -3", "40, 1.2, 1.5, 0", "40, 1, 0.6, -7"})
    void allComeInAndSettleNearTheGoal(int count, double door, double x, double z) {
        CheckedCrowd yard = send(CheckedCrowd.twoRooms(door, 0.2), count, at(x, z));
        // Even a quarter of a disc this wide has a square 0.75 on a side for each.
        double needed = Math.sqrt(4 * count * 0.75 * 0.75 / Math.PI);
        assertThat(yard.positions()).allMatch(feet -> feet.x() > -0.4 && feet.distanceTo(at(x, z)) < needed);
    }

    @Test
    void thoseForWhomAClosetHasNoRoomSettleAtItsDoor() {
        Blockout closet = CheckedCrowd.twoRooms(1, 0.2)
                .box(0, -1.7, 3, -1.5, 0, 3)
                .box(0, 1.5, 3, 1.7, 0, 3)
                .box(3, -1.7, 3.2, 1.7, 0, 3);
        CheckedCrowd yard = send(closet, 60, at(2, 0));
        assertThat(yard.positions()).filteredOn(feet -> feet.x() > 0).hasSizeGreaterThan(11);
        assertThat(yard.positions()).allMatch(feet -> feet.length() < 5.5);
    }

    private static CheckedCrowd send(Blockout level, int count, Vec3 goal) {
        CheckedCrowd yard = new CheckedCrowd(CheckedCrowd.bake(level));
        for (int i = 0; i < count; i++) {
            int row = i / 10;
            yard.add(at(-10 + i % 10 * 0.7, -7 + row * 0.7)).walkTo(goal, WalkOptions.at(3));
        }
        yard.runUntilAllRest(20 + count / 2.0);
        assertThat(yard.count(ARRIVED)).isEqualTo(count);
        return yard;
    }
}
