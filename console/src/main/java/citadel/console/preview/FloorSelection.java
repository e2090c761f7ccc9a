package citadel.console.preview;

import citadel.map.Vec3;
import java.util.List;

/** Which of the floors that lie above one another a plan shows. */
interface FloorSelection {
    enum Visibility {
        SHOWN,
        /** Lower than the storey, and drawn faintly where the storey leaves it in sight. */
        BELOW,
        HIDDEN
    }

    Visibility visibility(int polygon);

    /** The elevation of the storey's floor at a place, or of the nearest floor if there is none. */
    double floorAt(Vec3 point);

    /** For the plan's heading. */
    String description();

    static Vec3 centre(List<Vec3> corners) {
        Vec3 sum = Vec3.ZERO;
        for (Vec3 corner : corners) {
            sum = sum.plus(corner);
        }
        return sum.times(1.0 / corners.size());
    }
}
