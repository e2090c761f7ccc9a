package citadel.testkit;

import citadel.engine.logic.GameFault;
import java.util.List;
import java.util.stream.Collectors;

/** An error in one of the game's hooks. */
public final class HookFailure extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final transient GameFault fault;

    HookFailure(GameFault fault) {
        super("the game failed in " + fault.hook() + ": " + fault.message()
                + fault.traceback().stream().map(call -> "\n\tat " + call).collect(Collectors.joining()));
        this.fault = fault;
    }

    /** The hook's name, as in the log. */
    public String hook() {
        return fault.hook();
    }

    /** The game's error, which begins with {@code file:line:} if that is known. */
    public String error() {
        return fault.message();
    }

    /** The game's calls that were under way, innermost first. */
    public List<String> calls() {
        return fault.traceback();
    }
}
