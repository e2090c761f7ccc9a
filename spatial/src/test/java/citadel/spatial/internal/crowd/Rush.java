package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.movement.WalkOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Two groups that change sides. */
final class Rush {
    private Rush() {}

    /**
     * Puts half of the walkers on each side of {@code middle}, no nearer to it along X than {@code clear}, and sends each to
     * a place of its own on the other side. Returns their goals.
     */
    static List<Vec3> start(CheckedCrowd yard, int count, Vec3 middle, double clear, double speed, long seed) {
        Random random = new Random(seed);
        double pitch = 3.4 * yard.agent.radius();
        List<Vec3> places = new ArrayList<>();
        for (int column = 0; column < 8; column++) {
            for (int row = -6; row <= 6; row++) {
                places.add(CheckedCrowd.at(
                        clear + (column + random.nextDouble(0.2)) * pitch, (row + random.nextDouble(0.2)) * pitch));
            }
        }
        List<Vec3> ends = new ArrayList<>(places);
        Collections.shuffle(places, random);
        Collections.shuffle(ends, random);
        List<Vec3> goals = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int side = i % 2 == 0 ? 1 : -1;
            goals.add(middle.minus(ends.get(i / 2).times(side)));
            yard.add(middle.plus(places.get(i / 2).times(side))).walkTo(goals.get(i), WalkOptions.at(speed));
        }
        return goals;
    }
}
