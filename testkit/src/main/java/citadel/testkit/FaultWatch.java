package citadel.testkit;

import citadel.engine.logic.GameFault;
import citadel.engine.logic.GameHost;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the errors that a server would log about its game into failures of the test, each once. */
final class FaultWatch {
    /** The hook under which the engine reports a logic that was still at work when its time to finish was up. */
    private static final String OVERDUE_WORK = "end";

    private final GameHost host;
    private final boolean allowsErrors;
    private final Set<GameFault> thrown = new HashSet<>();

    FaultWatch(GameHost host, boolean allowsErrors) {
        this.host = host;
        this.allowsErrors = allowsErrors;
    }

    /** Throws the oldest new error, which is the likely cause of any others. The next calls throw those. */
    void failOnNewError() {
        List<GameFault> errors = recent(false);
        thrown.retainAll(errors);
        for (int i = errors.size() - 1; i >= 0 && !allowsErrors; i--) {
            if (thrown.add(errors.get(i))) {
                throw new HookFailure(errors.get(i));
            }
        }
    }

    /** As {@link #failOnNewError}, but passes over work that has run out of time. */
    void failOnNewErrorAtStop() {
        recent(false).stream()
                .filter(fault -> fault.hook().equals(OVERDUE_WORK))
                .forEach(thrown::add);
        failOnNewError();
    }

    /** The latest distinct warnings or errors, newest first. */
    List<String> describe(boolean warnings) {
        return recent(warnings).stream()
                .map(fault -> fault.hook() + ": " + fault.message())
                .toList();
    }

    private List<GameFault> recent(boolean warnings) {
        return host.recentFaults().stream()
                .filter(fault -> fault.isWarning() == warnings)
                .toList();
    }
}
