package citadel.cluster.registry;

/**
 * A name that is kept for a room yet to be made, while others who ask for it wait. Its owner must see to it that some
 * node {@linkplain Registry#take takes} it, or else {@link #cancel} it. It ends with the reserving node's term.
 */
public final class Reservation implements NameLookup {
    private final long roomId;
    private final Runnable cancellation;

    Reservation(long roomId, Runnable cancellation) {
        this.roomId = roomId;
        this.cancellation = cancellation;
    }

    /** The new room's id. */
    public long roomId() {
        return roomId;
    }

    /** Frees the name unless a node has taken it, so it is safe when a hand-over's fate is unknown. Any thread. */
    public void cancel() {
        cancellation.run();
    }
}
