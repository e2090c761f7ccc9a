package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * What a {@link RemoteRoomProxy} and its {@link RemoteSession} tell one another, besides frames. They pass the session to and fro as places
 * do: after a <i>call</i> the stay sends no frame until it has the answer, so none is on its way when a session moves.
 *
 * @param body wraps the whole of its array
 */
public record NodeMessage(Cue cue, SessionState luggage, ByteBuffer body) {
    /** The names are part of the protocol between nodes. */
    public enum Cue {
        /** To the visit, a call: the session has left its old place, and takes its seat. */
        ENTER,
        /** To the visit, a call: the body is a frame that may move the session, or that its own node must answer. */
        ERRAND,
        /** To the visit, a call that only asks for an answer once the frames before it are read. */
        CHECK,
        /** To the visit, a call: the client has a connection again. */
        RESUMED,
        /** To the visit, a call: take the session out of the room. */
        LEAVE,
        /** To the visit, after {@link #HANDED}: the session stays. */
        RETURN,
        /** To the visit, after {@link #HANDED}, a call: it was this very room that the session asked for. */
        REJOIN,
        /** To the visit: the client's connection has dropped. */
        SUSPENDED,
        /** To the stay: the applicant has a seat. */
        GRANTED,
        /** To the stay: the applicant is turned down, and the body is the reason. */
        REFUSED,
        /** To the stay: the room is not here, or not under that name. Look again. */
        MISSING,
        /** To the stay, an answer: go on sending frames. */
        PROCEED,
        /** To the stay, an answer: act on the errand, which the interceptor has let pass. */
        HANDED,
        /** To the stay, an answer: the session is out of the room. */
        LEFT,
        /** To the stay: the room has closed, so make a call. */
        CLOSING,
        /** To the stay, before {@link #LEFT}: the body is a frame that the room did not read, from its kind on. */
        UNREAD,
        /** To the creator's stay: the room counts against its quota no longer. */
        ROOM_ENDED,
        /** To the stay: close the client's connection, for the reason in the body. */
        HANG_UP
    }

    private static final byte[] NO_BODY = {};

    static NodeMessage of(Cue cue) {
        return of(cue, SessionState.NONE);
    }

    static NodeMessage of(Cue cue, SessionState luggage) {
        return new NodeMessage(cue, luggage, ByteBuffer.wrap(NO_BODY));
    }

    static NodeMessage of(Cue cue, byte[] body) {
        return new NodeMessage(cue, SessionState.NONE, ByteBuffer.wrap(body));
    }

    static NodeMessage of(Cue cue, SessionState luggage, String text) {
        return new NodeMessage(cue, luggage, ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    String text() {
        return UTF_8.decode(body.duplicate()).toString();
    }
}
