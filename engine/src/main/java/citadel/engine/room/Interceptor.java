package citadel.engine.room;

import java.nio.ByteBuffer;

/** Sees every frame that a place reads, before and after it is acted on. Calls come from that place's strand. */
public interface Interceptor {
    /**
     * A frame that has been dealt with.
     *
     * @param body wraps the whole of its array
     * @param delivered how many messages it gave rise to, counting each receiver
     */
    record Routed(int kind, ByteBuffer body, boolean dropped, long delivered) {}

    boolean passes(Session sender, int kind, byte[] body);

    /** A frame that moves its sender is told to the place where the sender ends up. */
    void routed(Session sender, Routed frame);

    /** A running count of the messages that the logic has sent. */
    long delivered();
}
