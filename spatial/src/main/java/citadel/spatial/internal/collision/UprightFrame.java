package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;

/** The frame in which Y is up. */
final class UprightFrame {
    private UprightFrame() {}

    /** Takes a vector from the map's frame to the upright one, or back. */
    static Vec3 swap(UpAxis up, Vec3 vector) {
        return up == UpAxis.Y ? vector : new Vec3(vector.x(), vector.z(), vector.y());
    }
}
