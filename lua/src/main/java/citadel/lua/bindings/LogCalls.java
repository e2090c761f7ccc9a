package citadel.lua.bindings;

import citadel.api.runtime.ScriptHost;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;
import org.slf4j.spi.NOPLoggingEventBuilder;

/** One state's {@code citadel.log}, which is a table that can be called and that also has {@code write}. */
public final class LogCalls {
    private static final Logger LOG = LoggerFactory.getLogger("citadel.script");
    private static final int MAX_LINES_PER_HOOK = 1000;

    private final ScriptHost host;
    private final long roomId;
    private final Consumer<String> warnings;
    private final IntPredicate mayWrite;
    private long lines;
    private boolean muted;

    public LogCalls(ScriptHost host, long roomId, IntPredicate mayWrite, Consumer<String> warnings) {
        this.host = host;
        this.mayWrite = mayWrite;
        this.roomId = roomId;
        this.warnings = warnings;
    }

    public void install(LuaTable citadel) {
        /*lua-topic citadel hooks.md#logging Logging */
        /*lua
         * @alias citadel.LogLevel "trace"|"debug"|"info"|"warn"|"error"
         */
        /*lua log {}
         * Writes a line to the server's log, by default at the level "info".
         * @class citadel.log
         * @overload fun(message: any, level?: citadel.LogLevel)
         */
        LuaTable metatable = Lua.table();
        metatable.rawset(Lua.string("__call"), Lua.function("log", this::log));
        LuaTable log = Lua.table();
        /*lua log.write
         * Writes a line to the log, with `tag` and `payload` fields.
         * @param level citadel.LogLevel
         * @param tag string
         * @param message string
         * @param payload? string JSON text.
         */
        Lua.define(log, "write", this::write);
        log.setmetatable(metatable);
        citadel.rawset(Lua.string("log"), log);
    }

    public void mute() {
        muted = true;
    }

    public void beginHook() {
        lines = 0;
    }

    /** The first argument is the table itself. */
    private LuaValue log(Args args) {
        String message = Lua.text(args.get(2));
        line(args.get(3), message.length()).log(() -> host.hideSecrets(message));
        return LuaValue.NONE;
    }

    private LuaValue write(Args args) {
        String message = Lua.text(args.string(3));
        int bytes = message.length()
                + args.string(2).length()
                + (args.has(4) ? args.string(4).length() : 0);
        LoggingEventBuilder line = line(args.get(1), bytes).addKeyValue("tag", () -> shown(args, 2));
        (args.has(4) ? line.addKeyValue("payload", () -> shown(args, 4)) : line).log(() -> host.hideSecrets(message));
        return LuaValue.NONE;
    }

    private String shown(Args args, int position) {
        return host.hideSecrets(Lua.text(args.string(position)));
    }

    private LoggingEventBuilder line(LuaValue levelName, int bytes) {
        Level level = level(levelName);
        if (muted || !LOG.isEnabledForLevel(level)) {
            return NOPLoggingEventBuilder.singleton();
        }
        if (++lines > MAX_LINES_PER_HOOK) {
            if (lines == MAX_LINES_PER_HOOK + 1) {
                warnings.accept("a hook may log " + MAX_LINES_PER_HOOK + " lines; the rest are dropped");
            }
            return NOPLoggingEventBuilder.singleton();
        }
        if (!mayWrite.test(bytes)) {
            return NOPLoggingEventBuilder.singleton();
        }
        return roomId == 0 ? LOG.atLevel(level) : LOG.atLevel(level).addKeyValue("room", roomId);
    }

    private static Level level(LuaValue name) {
        return switch (Lua.text(name).toLowerCase(Locale.ROOT)) {
            case "trace" -> Level.TRACE;
            case "debug" -> Level.DEBUG;
            case "warn" -> Level.WARN;
            case "error" -> Level.ERROR;
            default -> Level.INFO;
        };
    }
}
