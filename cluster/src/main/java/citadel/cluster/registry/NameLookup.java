package citadel.cluster.registry;

/** The result of asking for a name: a room has it, or the caller is to create one. */
public sealed interface NameLookup {
    /** Where an open room is. The node may be this one, and the room may have closed since. */
    record RoomAddress(ClusterNode node, long roomId) implements NameLookup {}

    /**
     * A name that is reserved for a room that does not exist yet. Others who ask for it wait. The holder must have a node
     * {@linkplain Registry#take take} it, or must {@link #cancel} it. It ends with the reserving node's term.
     */
    record Reservation(long roomId, Runnable cancellation) implements NameLookup {
        /** Frees the name unless a node has taken it, so it is safe to call when that is not known. Thread-safe. */
        public void cancel() {
            cancellation.run();
        }
    }
}
