package citadel.console.admin;

import citadel.api.RoomException;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Reply;
import citadel.server.http.Response;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Turns what a room answers, or why it does not, into HTTP. */
final class RoomReplies {
    private RoomReplies() {}

    /** Declares the failures that any call to a room can have. */
    static Endpoint mayFail(Endpoint endpoint) {
        return endpoint.strict()
                .fails(503, "The server is too busy, full or stopping. Nothing was done.")
                .fails(504, "The room, its node or Redis did not answer. The call may still have taken effect.");
    }

    static <T> Reply when(CompletableFuture<T> call, Function<T, Response> answer) {
        return new Reply.Deferred(call, () -> answer.apply(resultOf(call)));
    }

    /** The call must be done. */
    private static <T> T resultOf(CompletableFuture<T> call) {
        try {
            return call.join();
        } catch (CompletionException e) {
            RoomException failure = RoomException.of(e);
            throw new HttpError(statusOf(failure), String.valueOf(failure.getMessage()));
        }
    }

    /** Clients repeat a request after a 503, so that status is kept for failures that have changed nothing. */
    private static int statusOf(RoomException failure) {
        return switch (failure.reason()) {
            case NO_SUCH_ROOM, NO_SUCH_PLAYER -> 404;
            case NAME_TAKEN -> 409;
            case BAD_MAP, HANDLER_REFUSED -> 422;
            case ROOM_FAILED, HANDLER_FAILED -> 500;
            case NO_HANDLER -> 501;
            case NO_SPACE, BUSY -> 503;
            case UNREACHABLE, TIMED_OUT -> 504;
        };
    }
}
