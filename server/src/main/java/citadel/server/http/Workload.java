package citadel.server.http;

/**
 * How much work a route's handler does. Each workload has its own limits on running and waiting requests, so a flood of
 * one kind delays no other.
 */
public enum Workload {
    /** Answers that are ready at once: health, metrics and the pages. The handler must not block or search. */
    LIGHT(2, ConnectionLimit.TOTAL),
    /** Work of milliseconds, such as one query. */
    QUERY(Math.max(2, Runtime.getRuntime().availableProcessors() / 2), ConnectionLimit.TOTAL),
    /** The state of one room. The handler may block briefly until the room has a turn. */
    WATCH(2, ConnectionLimit.TOTAL),
    /** Lists of rooms and errors. In a cluster the handler may block for a second on a node that does not answer. */
    LISTS(4, ConnectionLimit.TOTAL),
    /** Changes to the game, and its stored data. The handler must not block, but may give a {@link Reply.Deferred}. */
    ADMIN(2, ConnectionLimit.TOTAL),
    /** Work of up to seconds, such as a batch or a download. */
    HEAVY(2, 32),
    /** Thumbnails, of which a page asks for many at once. */
    PICTURES(1, 64);

    final int maxRunning;
    /** Past this, a request gets a 503. */
    final int maxWaiting;

    Workload(int maxRunning, int maxWaiting) {
        this.maxRunning = maxRunning;
        this.maxWaiting = maxWaiting;
    }
}
