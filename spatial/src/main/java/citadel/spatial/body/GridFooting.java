package citadel.spatial.body;

import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;

/** Holds a body on a layered grid to where a walker could go, and knows the level that it is on. */
public final class GridFooting {
    /** The states that one step of a body may look at. */
    private static final int MAX_STATES = 1024;

    private final LayeredNavigator navigator;
    private final GridTrack track = new GridTrack();

    public GridFooting(LayeredNavigator navigator) {
        this.navigator = navigator;
    }

    /** The walker's height. The body itself moves as if its floor were at 0. */
    public double height() {
        return track.position().y();
    }

    public void place(Vec3 feet) {
        track.place(navigator, feet);
    }

    /** After the body has moved: takes back the part of that move which the grid refuses. */
    public void confine(Body body) {
        Vec3 from = track.position();
        Vec3 to = body.position();
        Vec3 velocity = body.velocity();
        if (follows(to.x(), to.z())) {
            return;
        }
        if (follows(to.x(), from.z())) {
            body.holdAt(new Vec3(to.x(), to.y(), from.z()), new Vec3(velocity.x(), velocity.y(), 0));
        } else if (follows(from.x(), to.z())) {
            body.holdAt(new Vec3(from.x(), to.y(), to.z()), new Vec3(0, velocity.y(), velocity.z()));
        } else {
            body.holdAt(new Vec3(from.x(), to.y(), from.z()), new Vec3(0, velocity.y(), 0));
        }
    }

    private boolean follows(double x, double z) {
        Vec3 point = new Vec3(x, 0, z);
        GridTrack.Way way = track.wayTo(navigator, point, new Ration(0, MAX_STATES));
        if (!way.spots().isEmpty()) {
            track.take(way, point);
        }
        return !way.spots().isEmpty();
    }
}
