package citadel.cluster.link;

/**
 * One end of an ordered, two-way stream of messages, with its own credit each way. Every method may be called from any
 * thread; none blocks or calls the handler.
 *
 * <p>Overflow rule: messages wait here while there is no credit or the socket is full, and stale ones are skipped as
 * their {@link Delivery} allows. Past {@link #MAX_WAITING_BYTES} this stream alone ends, with {@code OVERFLOW}.
 */
public interface LinkStream {
    /** Room for the largest frame of a client or a script, beside a session's data. */
    int MAX_MESSAGE_BYTES = 10 << 20;

    int MAX_WAITING_BYTES = 24 << 20;

    /** How much may be sent and not yet consumed. */
    int WINDOW_BYTES = 256 << 10;

    Peer peer();

    /**
     * Queues a message. The array is not copied and must not change; many streams may share it. Does nothing once the
     * stream is closed. A body over {@link #MAX_MESSAGE_BYTES} ends the stream with {@code OVERFLOW}.
     *
     * @param type 0 to 255, the service's own, so that a frame needs no envelope
     */
    void send(int type, byte[] body, Delivery delivery);

    /** Whether over {@link #WINDOW_BYTES} wait. A sender that can should then stop until {@link StreamHandler#onSpace}. */
    boolean isFull();

    /** Returns the credit for all that the handler has been given. */
    void consumed();

    /** Runs a short task later, between the handler's calls or after the last. It is dropped if the node has stopped. */
    void onItsThread(Runnable task);

    /** Sends what waits, and then ends the stream at both ends. Messages that arrive meanwhile are dropped. */
    void close(String reason);
}
