package citadel.engine.logic;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;

/** Calls a logic's {@code onAdmin}, and tells the ways in which that can fail apart. For the room's thread. */
final class AdminCalls {
    private AdminCalls() {}

    static CompletableFuture<PlainValue> ask(LogicRunner runner, PlainValue value) {
        boolean hasHandler = runner.logic() instanceof ScriptLogic script
                ? script.handlesAdmin()
                : runner.hooks.has("onAdmin") || runner.hooks.has("onAdminAsync");
        if (!hasHandler) {
            return CompletableFuture.failedFuture(new RoomException(Reason.NO_HANDLER));
        }
        if (runner.answers.countFor(null) == Scope.MAX_WAITING_RPCS) {
            return CompletableFuture.failedFuture(new RoomException(Reason.BUSY));
        }
        AtomicReference<CompletionStage<PlainValue>> given = new AtomicReference<>();
        return runner.hooks
                .ask(Question.ADMIN, null, () -> {
                    CompletionStage<PlainValue> own = runner.logic().onAdminAsync(value);
                    given.set(own);
                    return own;
                })
                .handle((answer, failure) -> {
                    if (failure != null) {
                        CompletionStage<PlainValue> own = given.get();
                        throw explain(
                                runner,
                                failure,
                                own == null || own.toCompletableFuture().isDone());
                    }
                    if (answer.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
                        String problem = "the answer may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB";
                        runner.report(Fault.error(Question.ADMIN.hook, problem));
                        throw new RoomException(Reason.HANDLER_FAILED, problem);
                    }
                    return answer;
                });
    }

    /** Unlike a client, the backend is trusted with the cause. It is likely to log it, so secrets are taken out. */
    private static RoomException explain(LogicRunner runner, Throwable failure, boolean hasAnswered) {
        String text = failure.getMessage();
        if (Question.ADMIN.timeoutText.equals(text)) {
            return new RoomException(Reason.TIMED_OUT, text);
        }
        boolean hasCause = Question.ADMIN.failureText.equals(text) && failure.getCause() != null;
        // A script's runtime reports its errors as GameExceptions too, so it marks a refusal by the cause.
        boolean isRefusal =
                runner.runsScript() ? failure.getCause() instanceof RoomException : hasAnswered && !hasCause;
        return new RoomException(
                isRefusal ? Reason.HANDLER_REFUSED : Reason.HANDLER_FAILED,
                runner.host.hideSecrets(hasCause ? text + ": " + failure.getCause() : String.valueOf(text)));
    }
}
