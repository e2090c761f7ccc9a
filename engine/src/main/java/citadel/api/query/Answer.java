package citadel.api.query;

import citadel.api.MapQueries;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a {@link Query} gives, for its caller to write as Lua values or JSON. */
public sealed interface Answer {
    /**
     * A path.
     *
     * @param isFlat true on a layered grid, where heights are levels and add no length
     */
    record Route(Vec3 start, PathResult.Route route, boolean isFlat) implements Answer {
        /** From the start to the last point, in map units. */
        public double length() {
            double length = 0;
            Vec3 last = start;
            for (Vec3 point : route.points()) {
                length += isFlat ? Math.hypot(point.x() - last.x(), point.z() - last.z()) : last.distanceTo(point);
                last = point;
            }
            return length;
        }
    }

    record Cell(MapQueries.Cell cell) implements Answer {}

    /** A step that can be taken, and where it ends. */
    record Step(Vec3 point) implements Answer {}

    record Markers(List<Marker> markers) implements Answer {}

    record Point(Vec3 point) implements Answer {}

    record Flag(boolean value) implements Answer {}

    /** A hit, which is null for a miss. */
    record Contact(@Nullable Hit hit) implements Answer {}

    /** No answer. The reason is one of {@link Query#reasons}. */
    record None(String reason) implements Answer {
        /** The reason is the constant's name in lower case. */
        public static None of(Enum<?> reason) {
            return new None(reason.name().toLowerCase(Locale.ROOT));
        }
    }
}
