package citadel.engine.room;

/**
 * One end of the ordered way between a session's node and the node of a room. Every method may be called from any
 * thread, and none blocks.
 */
public interface NodeChannel {
    /** Hears from the other end. Calls come in order, and must not block. */
    interface Listener {
        /** Returns false to hold the other end back until {@link NodeChannel#consumed}. */
        boolean onFrame(byte[] frame, boolean reliable);

        void onSignal(NodeMessage signal);

        /** The passage was {@linkplain NodeChannel#isFull full}, and has space again. */
        default void onSpace() {}

        /** From any thread: the heap of the frames that have been taken and not read. */
        default long unreadBytes() {
            return 0;
        }

        /** Lets go of those frames, for a passage that has ended for want of memory. May follow {@link #onEnd}. */
        default void discardUnread() {}

        /** The last call, whichever end closed the passage, and also if the other node is lost. */
        void onEnd();
    }

    /** As {@link ClientLink#send}. */
    void send(byte[] frame, boolean reliable);

    /** The luggage is read before this returns. */
    void send(NodeMessage signal);

    boolean isFull();

    void consumed();

    /** Ends the passage after what has been sent. */
    void close();
}
