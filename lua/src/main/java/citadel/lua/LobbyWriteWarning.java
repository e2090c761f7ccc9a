package citadel.lua;

import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.analysis.LobbyWrites;
import citadel.lua.analysis.LobbyWrites.Finding;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Warns, once for a version of the script, that {@code on_join} or {@code on_leave} changes a variable that rooms read. Most
 * hooks can run in the lobby too, where such a read is right, so the warning waits until one really runs in a room. Safe on
 * any thread.
 */
final class LobbyWriteWarning {
    private final AtomicBoolean examined = new AtomicBoolean();
    /** Empty again once the warning has been given. */
    private volatile Map<String, List<Finding>> byReader = Map.of();

    /** Call it in the lobby, after the top-level code. It warns at once if every room is going to make the read. */
    void examine(List<Hook> hooks, boolean ticks, Consumer<Fault> report) {
        if (examined.getAndSet(true)) {
            return;
        }
        List<Finding> found = LobbyWrites.find(hooks);
        byReader = found.stream().collect(Collectors.groupingBy(Finding::reader));
        boolean usesRooms = hooks.stream()
                .map(Hook::name)
                .anyMatch(name -> LobbyWrites.isRoomHook(name) || name.equals(Hooks.ON_ROOM_CREATE));
        for (Finding finding : found) {
            String reader = finding.reader();
            if (LobbyWrites.isRoomHook(reader) || (usesRooms && ticks && reader.equals(Hooks.ON_TICK))) {
                warn(finding, report);
            }
        }
    }

    /** Whether there is nothing to warn of, or no longer. This is all that most calls of hooks pay. */
    boolean isSettled() {
        return byReader.isEmpty();
    }

    void onRoomRuns(Hook hook, Consumer<Fault> report) {
        for (Finding finding : byReader.getOrDefault(hook.name(), List.of())) {
            if (finding.isReadBy(hook)) {
                warn(finding, report);
            }
        }
    }

    private synchronized void warn(Finding finding, Consumer<Fault> report) {
        if (!isSettled()) {
            byReader = Map.of();
            report.accept(Fault.warning(finding.writer(), describe(finding)));
        }
    }

    /** The analysis cannot be sure that a room gets as far as the read, so the text does not claim it. */
    private static String describe(Finding finding) {
        return ("%s: %s changes only the lobby's copy of '%s', but a room that reaches %s in %s reads its own copy;"
                        + " use %s, or share the data through ctx.data or citadel.store")
                .formatted(
                        finding.writtenAt(),
                        finding.writer(),
                        finding.variable(),
                        finding.readAt(),
                        switch (finding.reader()) {
                            case "after", "every" -> "a timer";
                            case "task" -> "a task";
                            default -> finding.reader();
                        },
                        finding.writer().equals(Hooks.ON_JOIN) ? Hooks.ON_MATCH_JOIN : Hooks.ON_MATCH_LEAVE);
    }
}
