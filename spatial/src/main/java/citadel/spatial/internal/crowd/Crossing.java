package citadel.spatial.internal.crowd;

import citadel.map.Vec3;

/** A walker's straight passage along an off-mesh link. Its place on the mesh is already the far end. */
final class Crossing {
    private final Vec3 from;
    private final Vec3 to;
    private final double steps;
    private int taken;

    Crossing(Vec3 from, Vec3 to, double seconds) {
        this.from = from;
        this.to = to;
        steps = Math.ceil(seconds / CrowdSimulation.STEP);
    }

    boolean isOver() {
        return taken >= steps;
    }

    void step(Walker walker) {
        CrowdSimulation crowd = walker.crowd;
        Vec3 start = after(taken);
        Vec3 end = after(++taken);
        walker.trail.begin(start.x(), crowd.heightOf(start), crowd.depthOf(start));
        walker.trail.add(end.x(), crowd.depthOf(end));
        walker.trail.endAtHeight(crowd.heightOf(end));
    }

    private Vec3 after(int count) {
        return count >= steps ? to : from.plus(to.minus(from).times(count / steps));
    }
}
