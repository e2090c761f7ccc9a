package citadel.console.inspect;

/** A problem with a level that players will run into. The message gives the cause and the remedy. */
public record MapWarning(Kind code, String message) {
    public enum Kind {
        COLLISION_IN_DOUBT,
        NO_NAVMESH,
        SUSPICIOUS_SCALE,
        MARKER_OFF_NAVMESH,
        MARKERS_UNREACHABLE,
        LINK_OFF_NAVMESH,
        NO_OPEN_CELL,
        ENTITY_OFF_GRID,
        ENTITY_WRONG_HEIGHT
    }
}
