package citadel.console.inspect;

import java.util.Locale;

/** Something about a level that will hurt in play. The message gives the cause and the remedy. */
public record MapWarning(Kind kind, String message) {
    public enum Kind {
        COLLISION_IN_DOUBT,
        NO_NAVMESH,
        SUSPICIOUS_SCALE,
        MARKER_OFF_NAVMESH,
        MARKERS_UNREACHABLE,
        LINK_OFF_NAVMESH,
        NO_OPEN_CELL,
        ENTITY_OFF_GRID,
        ENTITY_WRONG_HEIGHT;

        String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
