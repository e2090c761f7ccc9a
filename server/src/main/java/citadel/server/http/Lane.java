package citadel.server.http;

/** Which threads run a handler. Each lane has its own, and its own queue, so a full lane holds up no other. */
public enum Lane {
    /** Answers that are at hand: health, metrics and the pages. Nothing here may wait or search. */
    LIGHT(2, ConnectionLimit.LOCAL + ConnectionLimit.REMOTE),
    /** Work of milliseconds, such as one query. */
    QUERY(Math.max(2, Runtime.getRuntime().availableProcessors() / 2), ConnectionLimit.LOCAL + ConnectionLimit.REMOTE),
    /** Looks at rooms. Each may wait a moment for its room, and no query should wait behind that. */
    WATCH(2, ConnectionLimit.LOCAL + ConnectionLimit.REMOTE),
    /** Lists of rooms and errors. In a cluster each may wait a second for a node that is silent. */
    LISTS(4, ConnectionLimit.LOCAL + ConnectionLimit.REMOTE),
    /** Work of up to seconds, such as a batch or a download. */
    HEAVY(2, 32),
    /** Thumbnails, of which a page asks for many at once, and for which nothing else should wait. */
    PICTURES(1, 64);

    final int threads;
    /** Past this, a request gets a 503. */
    final int maxWaiting;

    Lane(int threads, int maxWaiting) {
        this.threads = threads;
        this.maxWaiting = maxWaiting;
    }
}
