package citadel.spatial.internal.crowd;

import citadel.map.Vec3;

/** A walker's straight passage along an off-mesh link. Its place on the mesh is already the far end. */
final class LinkTraversal {
    private final Vec3 from;
    private final Vec3 to;
    private final double steps;
    private int taken;

    LinkTraversal(Vec3 from, Vec3 to, double seconds) {
        this.from = from;
        this.to = to;
        steps = Math.ceil(seconds / Steering.STEP);
    }

    boolean isOver() {
        return taken >= steps;
    }

    void step(Walker walker) {
        Steering crowd = walker.crowd;
        Vec3 start = after(taken);
        Vec3 end = after(++taken);
        walker.stepPath.begin(start.x(), crowd.up.heightOf(start), crowd.up.depthOf(start));
        walker.stepPath.add(end.x(), crowd.up.depthOf(end));
        walker.stepPath.endAtHeight(crowd.up.heightOf(end));
    }

    private Vec3 after(int count) {
        return count >= steps ? to : from.lerp(to, count / steps);
    }
}
