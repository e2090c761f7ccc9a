package citadel.engine.sync;

import citadel.engine.settings.SyncSettings;
import citadel.engine.wire.Hello;
import citadel.engine.wire.Range;
import citadel.engine.wire.Xform;
import citadel.engine.world.WorldActor;
import citadel.engine.world.WorldState;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts between a world's units and the protocol's centimetres, and chooses the {@code hello} that fits its map. */
final class WireSpace {
    /** The space on every side of the map for jumping, falling and throwing things, in cm. */
    private static final double MARGIN = 5000;
    /** The largest coordinate, in cm. It keeps the quantised steps of an axis within an int. */
    private static final double FARTHEST = 1e9;

    private static final int FINEST_STEPS_PER_CM = 8;
    private static final Range NO_MAP = Range.around(262_144, FINEST_STEPS_PER_CM);
    private static final Range VELOCITIES = Range.around(32_768, 4);
    /** Measuring a level reads every triangle, so its rooms share the result. */
    private static final Map<Level, Range> RANGES = Collections.synchronizedMap(new WeakHashMap<>());

    private final WorldState world;
    private final SyncSettings settings;
    private final double cmPerUnit;
    private @Nullable Hello hello;

    WireSpace(WorldState world, SyncSettings settings) {
        this.world = world;
        this.settings = settings;
        this.cmPerUnit = 100 / world.frame().unitsPerMeter();
    }

    Hello hello() {
        if (hello == null) {
            Overlay overlay = world.overlay();
            Range positions =
                    overlay == null ? NO_MAP : RANGES.computeIfAbsent(overlay.level(), level -> fit(level.map()));
            int sendHz = Math.max(1, Math.round((float) settings.simHz() / settings.stepsPerSnapshot()));
            hello = new Hello(positions, VELOCITIES, sendHz, settings.simHz());
        }
        return hello;
    }

    Vec3 toWire(Vec3 vector) {
        return vector.times(cmPerUnit);
    }

    Vec3 fromWire(Vec3 cm) {
        return each(cm, value -> value / cmPerUnit);
    }

    Vec3 velocityFromWire(Vec3 cm) {
        return fromWire(VELOCITIES.clamp(cm));
    }

    Xform xformOf(WorldActor actor) {
        return new Xform(toWire(actor.position()), actor.rotation(), toWire(actor.velocity()));
    }

    /** The nearest point, in the world's units, that a snapshot can give. */
    Vec3 confine(Vec3 position) {
        Vec3 cm = toWire(position);
        Vec3 inside = hello().positions().clamp(cm);
        return inside.equals(cm) ? position : fromWire(inside);
    }

    /** Whether a client's numbers are finite, and small enough to compute with. */
    static boolean isSane(Xform xform) {
        return xform.position().length() <= 2 * FARTHEST && xform.velocity().isFinite();
    }

    private Range fit(GameMap map) {
        Stream<Vec3> corners = Stream.of(map.collision(), map.ground())
                .filter(mesh -> mesh.triangleCount() > 0)
                .map(TriangleMesh::bounds)
                .flatMap((Bounds box) -> Stream.of(box.min(), box.max()));
        Stream<Vec3> markers = map.markers().stream().map(Marker::position);
        Bounds all = Bounds.of(Stream.concat(corners, markers).map(this::toWire).toList());
        // The bounds are whole centimetres, so that a round position quantises exactly.
        Vec3 min = each(all.min(), value -> limit(Math.floor(value - MARGIN)));
        Vec3 max = each(all.max(), value -> limit(Math.ceil(value + MARGIN)));
        double steps = Math.max(1, max.distanceTo(min)) * FINEST_STEPS_PER_CM;
        return new Range(min, max, steps <= 2 * FARTHEST ? FINEST_STEPS_PER_CM : 1);
    }

    private static double limit(double cm) {
        return Math.max(-FARTHEST, Math.min(cm, FARTHEST));
    }

    private static Vec3 each(Vec3 vector, DoubleUnaryOperator f) {
        return new Vec3(f.applyAsDouble(vector.x()), f.applyAsDouble(vector.y()), f.applyAsDouble(vector.z()));
    }
}
