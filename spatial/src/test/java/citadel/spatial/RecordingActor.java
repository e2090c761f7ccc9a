package citadel.spatial;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.movement.CrowdActor;
import citadel.spatial.movement.CrowdEvent;
import java.util.ArrayList;
import java.util.List;

/** An actor of a person's size that keeps what a crowd tells it. */
public class RecordingActor implements CrowdActor {
    public final List<CrowdEvent> events = new ArrayList<>();
    private final int id;
    Vec3 feet;
    Vec3 velocity = Vec3.ZERO;
    boolean steered;

    public RecordingActor(int id, Vec3 feet) {
        this.id = id;
        this.feet = feet;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public Vec3 feet() {
        return feet;
    }

    @Override
    public Vec3 velocity() {
        return velocity;
    }

    @Override
    public double radius() {
        return 0.3;
    }

    @Override
    public double height() {
        return 1.8;
    }

    @Override
    public boolean isSteered() {
        return steered;
    }

    @Override
    public void steer(Vec3 feet, Vec3 velocity, boolean teleported) {
        this.feet = feet;
        this.velocity = velocity;
        steered = true;
    }

    @Override
    public void turn(UpAxis up, double minSpeed, double seconds) {}

    @Override
    public void release() {
        steered = false;
    }

    @Override
    public void report(CrowdEvent event) {
        events.add(event);
    }
}
