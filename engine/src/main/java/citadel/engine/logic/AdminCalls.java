package citadel.engine.logic;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import java.util.concurrent.CompletableFuture;

/** Calls a logic's {@code onAdmin}, and tells the ways in which that can fail apart. For the room's thread. */
final class AdminCalls {
    private AdminCalls() {}

    static CompletableFuture<PlainValue> ask(LogicRunner runner, PlainValue value) {
        boolean hasHandler = runner.logic() instanceof ScriptLogic script
                ? script.handlesAdmin()
                : runner.hasHook("onAdmin") || runner.hasHook("onAdminAsync");
        if (!hasHandler) {
            return CompletableFuture.failedFuture(new RoomException(Reason.NO_HANDLER));
        }
        if (runner.answers.countFor(null) == Scope.MAX_WAITING_RPCS) {
            return CompletableFuture.failedFuture(new RoomException(Reason.BUSY));
        }
        return runner.ask(Question.ADMIN, null, () -> runner.logic().onAdminAsync(value))
                .handle((answer, failure) -> {
                    if (failure != null) {
                        throw explain(failure);
                    }
                    if (answer.sizeBytes() > PlainValue.MAX_SHARED_BYTES) {
                        String problem = "the answer may take " + (PlainValue.MAX_SHARED_BYTES >> 20) + " MiB";
                        runner.report(Fault.error(Question.ADMIN.hook, problem));
                        throw new RoomException(Reason.HANDLER_FAILED, problem);
                    }
                    return answer;
                });
    }

    /** Unlike a client, the backend is trusted with the cause. */
    private static RoomException explain(Throwable failure) {
        String text = failure.getMessage();
        if (Question.ADMIN.timeoutText.equals(text)) {
            return new RoomException(Reason.TIMED_OUT, text);
        }
        boolean hasCause = Question.ADMIN.failureText.equals(text) && failure.getCause() != null;
        return new RoomException(Reason.HANDLER_FAILED, hasCause ? text + ": " + failure.getCause() : text);
    }
}
