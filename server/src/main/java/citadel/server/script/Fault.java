package citadel.server.script;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Something that a script did wrong.
 *
 * @param roomId 0 in the lobby
 * @param calls the Lua calls under way, innermost first
 * @param cause set if the fault is the server's own
 */
record Fault(
        Level level,
        String hook,
        long roomId,
        String message,
        List<String> calls,
        @Nullable Throwable cause) {}
