package citadel.api;

import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A room could not be created, or did not do what it was asked. Futures fail with it, and it has no stack trace. */
public final class RoomException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The kinds of failure. */
    public enum Reason {
        /** No room has that name or id. */
        NO_SUCH_ROOM("no such room"),
        /** The room has no such member. */
        NO_SUCH_PLAYER("no such player"),
        /** Another room has the name. */
        NAME_TAKEN("the name is taken"),
        /** No node takes a new room now, because each is full or draining. */
        NO_SPACE("the server has no space for another room"),
        /** The room's node or the cluster's Redis does not answer. The room may have acted all the same. */
        UNREACHABLE("the room's node does not answer"),
        /** The map has a file that has not loaded. */
        BAD_MAP("the server has not loaded the room's map"),
        /** The new room's logic failed to start. */
        ROOM_FAILED("the room failed to start"),
        /** The logic has no {@link Logic#onAdmin}. */
        NO_HANDLER("the game has no on_admin handler there"),
        /** {@link Logic#onAdmin} gave a reason of its own, which is the message, in place of an answer. */
        HANDLER_REFUSED("the on_admin handler refused"),
        /** {@link Logic#onAdmin} failed, or its wait was ended by the end of the room or by a reload. */
        HANDLER_FAILED("the on_admin handler failed"),
        /** The room gave no answer in time. It may have acted all the same. */
        TIMED_OUT("the room did not answer in time"),
        /** The caller asks too often, or too many calls are waiting for the room. */
        BUSY("too many calls are waiting for the room");

        private final String text;

        Reason(String text) {
            this.text = text;
        }
    }

    private final Reason reason;

    /** With the usual message for that reason. */
    public RoomException(Reason reason) {
        this(reason, reason.text);
    }

    public RoomException(Reason reason, @Nullable String message) {
        super(message == null ? reason.text : message, null, false, false);
        this.reason = reason;
    }

    /** The exception that a future has failed with, without the wrapper that a later stage puts around it. */
    public static RoomException of(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof RoomException known) {
            return known;
        }
        return cause instanceof TimeoutException
                ? new RoomException(Reason.TIMED_OUT)
                : new RoomException(Reason.ROOM_FAILED, cause.getMessage());
    }

    public Reason reason() {
        return reason;
    }
}
