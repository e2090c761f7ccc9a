package citadel.engine.sync;

import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.Hello;
import citadel.engine.wire.Xform;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;

/** Objects that exist only in snapshots, for trying a client against a server with no game. In cm and seconds. */
final class DemoMovers {
    private static final double SPACING = 200;
    private static final double SPEED = 300;
    /** They turn around this long after passing their start, to stay inside the range of the {@code hello}. */
    private static final double LEG = 15;

    private DemoMovers() {}

    /** There are none when there are player slots, because both use the ids from 1. */
    static int count(SyncSettings settings) {
        return settings.playerSlots() > 0 ? 0 : settings.demoMovers();
    }

    static List<ObjectState> at(double seconds, int count, Hello hello) {
        double phase = (seconds + LEG) % (4 * LEG) - 2 * LEG;
        double travelled = SPEED * (LEG - Math.abs(phase));
        double velocity = phase < 0 ? SPEED : -SPEED;
        List<ObjectState> states = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int sign = i % 2 == 0 ? 1 : -1;
            Xform xform = new Xform(
                    new Vec3(SPACING * i, sign * travelled, 0), Rotation.NONE, new Vec3(0, sign * velocity, 0));
            states.add(new ObjectState(i + 1, 0, hello.quantise(xform)));
        }
        return states;
    }
}
