package citadel.cluster.link;

/** Receives the events of one stream. Calls come in order on one network thread, and must not block. */
public interface StreamHandler {
    /**
     * Takes a message, and may keep its array.
     *
     * @return true if all so far is consumed, which returns its credit. False holds the credit back until a later true
     *     or {@link LinkStream#consumed}; up to {@link LinkStream#WINDOW_BYTES} and one message more may still come.
     *     What is held back counts against the node's memory, and should be let go if the stream overflows.
     */
    boolean onMessage(int type, byte[] body);

    /** The stream was {@linkplain LinkStream#isFull full}, and has space again. */
    default void onSpace() {}

    /**
     * The heap of the messages that it keeps unread, even if their credit has been returned or the stream has ended. It
     * counts against the node's memory. Any thread may call this.
     */
    default long unreadBytes() {
        return 0;
    }

    /** Drops what {@link #unreadBytes} counts. No message follows, and it may come after {@link #onEnd}. */
    default void discardUnread() {}

    /** The last call, made exactly once, whichever end closed the stream and also if the peer is lost. */
    void onEnd(StreamEnd end);
}
