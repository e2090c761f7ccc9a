package citadel.cluster.forward;

import citadel.engine.session.ClientLink;

/**
 * One end of an ordered channel between a session's node and a room's node. Every method may be called from any thread,
 * and none blocks.
 */
public interface NodeChannel {

    /** Receives from the other end. Calls come in order, and must not block. */
    interface Listener {
        /** Returns false to hold the other end back until {@link NodeChannel#consumed} is called. */
        boolean onFrame(byte[] frame, boolean reliable);

        void onMessage(NodeMessage message);

        /** Says that the channel was {@linkplain NodeChannel#isFull full}, and has space again. */
        default void onSpace() {}

        /** How much heap the received but unread frames take. May be called from any thread. */
        default long unreadBytes() {
            return 0;
        }

        /** Frees those frames, when the channel has ended for lack of memory. It may follow {@link #onEnd}. */
        default void discardUnread() {}

        /** The last call. It comes whichever end closed the channel, and also if the other node is lost. */
        void onEnd();
    }

    /** As {@link ClientLink#send}. */
    void send(byte[] frame, boolean reliable);

    /** The message's state is read before this returns. */
    void send(NodeMessage message);

    boolean isFull();

    void consumed();

    /** Ends the channel after what has been sent. */
    void close();
}
