package citadel.cluster.forward;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.Departure;
import java.nio.ByteBuffer;

/**
 * What a {@link RemoteRoomProxy} and its {@link RemoteSession} tell each other, besides frames.
 *
 * <p>Some messages are <i>calls</i>. After a call, the proxy holds the session and sends no frame until it has the answer.
 * So no frame is in transit when a session moves to another room.
 *
 * @param body wraps the whole of its array
 */
public record NodeMessage(Opcode opcode, SessionState state, ByteBuffer body) {
    /** The names are part of the protocol between nodes. */
    public enum Opcode {
        // From the proxy to the room's node.

        /** A call: the session has left its old owner, and takes its seat. */
        ENTER,
        /** A call: the body is a join, a {@code leave} or a built-in RPC. */
        CONTROL_FRAME,
        /** A call that only asks for an answer once the frames before it have been read. */
        CHECK,
        /** A call: the client has a connection again. */
        RESUMED,
        /** A call: take the session out of the room. The body is the {@linkplain #departure cause}. */
        LEAVE,
        /** A call that is answered with {@link #HANDED}, for a transfer to the room whose name is the body. */
        HAND_BACK,

        /** Follows {@link #TRANSFER}, maybe after {@link #LEFT}. The body is the refusal, or empty if the player is in. */
        TRANSFER_RESULT,

        /** Follows {@link #HANDED}: the session stays in the room. */
        RETURN,
        /** A call that follows {@link #HANDED}: the session has asked for the room that it is already in. */
        REJOIN,
        /** The client's connection has dropped. */
        SUSPENDED,

        // From the room's node to the proxy.

        /** The session has been granted a seat. */
        GRANTED,
        /** The join is refused, and the body is the reason. */
        REFUSED,
        /** The room is not here, or not under that name. Look it up again. */
        MISSING,
        /** An answer: go on sending frames. */
        PROCEED,
        /** An answer: the interceptor has allowed the control frame, so handle it on your node. */
        HANDED,
        /** An answer: the session is out of the room. */
        LEFT,
        /** The room has closed, so make a call. */
        CLOSING,
        /** Comes before {@link #LEFT}. The body is a frame that the room did not read, starting at its kind. */
        UNREAD,
        /** The room no longer counts against its creator's quota. */
        ROOM_ENDED,
        /** The room's logic wants the player moved to the room whose name is the body. */
        TRANSFER,

        /** Follows {@link #LEFT} if there was a {@link #TRANSFER}: the RPCs that waited for it have been answered. */
        REPLIES_SENT,

        /** The room's logic has ended the session, for the reason in the body. */
        DISCONNECT,

        /** Close the client's connection, for the reason in the body. */
        HANG_UP
    }

    private static final byte[] NO_BODY = {};

    static NodeMessage of(Opcode opcode) {
        return of(opcode, SessionState.NONE);
    }

    static NodeMessage of(Opcode opcode, SessionState state) {
        return new NodeMessage(opcode, state, ByteBuffer.wrap(NO_BODY));
    }

    static NodeMessage of(Opcode opcode, byte[] body) {
        return new NodeMessage(opcode, SessionState.NONE, ByteBuffer.wrap(body));
    }

    static NodeMessage of(Opcode opcode, SessionState state, String text) {
        return new NodeMessage(opcode, state, ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    static NodeMessage leave(SessionState state, Departure departure) {
        return of(Opcode.LEAVE, state, departure.cause().name() + " " + departure.reason());
    }

    /** The body of a {@link Opcode#LEAVE}. */
    Departure departure() {
        String[] parts = text().split(" ", 2);
        return new Departure(Departure.Cause.valueOf(parts[0]), parts[1]);
    }

    String text() {
        return UTF_8.decode(body.duplicate()).toString();
    }
}
