package citadel.server.http;

import java.util.IdentityHashMap;

/**
 * Bounds the memory of the large bodies that are in transit in one direction. A body that several clients are reading
 * counts once. For the network thread.
 */
final class BodyBudget {
    static final long MAX_BYTES = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

    private final IdentityHashMap<Object, Integer> holders = new IdentityHashMap<>();
    private long heldBytes;

    /** False if there is no room. A body that is alone always has room, or the largest could never be sent. */
    boolean take(Object body, long bytes) {
        if (bytes <= Router.MAX_BODY_BYTES) {
            return true;
        }
        if (!holders.containsKey(body)) {
            if (heldBytes > 0 && heldBytes + bytes > MAX_BYTES) {
                return false;
            }
            heldBytes += bytes;
        }
        holders.merge(body, 1, Integer::sum);
        return true;
    }

    /** Once for each {@link #take} that succeeded, with the same arguments. */
    void release(Object body, long bytes) {
        if (bytes > Router.MAX_BODY_BYTES
                && holders.computeIfPresent(body, (key, count) -> count == 1 ? null : count - 1) == null) {
            heldBytes -= bytes;
        }
    }
}
