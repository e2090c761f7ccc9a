package citadel.engine.query;

import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a query gives. */
public sealed interface Answer {
    /** It is flat on a layered grid, whose heights are levels and have no length. */
    record Way(Vec3 start, PathResult.Route route, boolean isFlat) implements Answer {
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

    /** Each value is an integer, a Boolean, a string or a list of strings. */
    record Cell(Map<String, Object> fields) implements Answer {}

    /** A step that can be taken, and where it ends. */
    record Stride(Vec3 point) implements Answer {}

    record Markers(List<Marker> markers) implements Answer {}

    record Place(Vec3 point) implements Answer {}

    record Verdict(boolean holds) implements Answer {}

    /** The hit is null for a miss. */
    record Contact(@Nullable Hit hit) implements Answer {}

    /** The reason is as users see it, such as {@code start_off_mesh}. */
    record None(String reason) implements Answer {
        static final None NO_NAVMESH = new None("no_navmesh");

        public static None of(PathResult.Failure failure) {
            return new None(failure.name().toLowerCase(Locale.ROOT));
        }
    }
}
