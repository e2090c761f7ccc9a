package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** One state's {@code require}: each module runs once, and its result is kept. */
final class Modules {
    private static final int MAX_NAME_BYTES = 255;
    private static final Pattern NAME = Pattern.compile("\\w++(\\.\\w++)*+");

    final Table loaded = new Table();
    private final LuaProgram program;
    private final Set<String> loading = new LinkedHashSet<>();

    Modules(LuaProgram program) {
        this.program = program;
    }

    LuaValue require(Args args) {
        LuaString key = args.scannedString(1);
        LuaValue known = loaded.rawget(key);
        if (!isNil(known)) {
            return known;
        }
        args.state.stack.requireComplete();
        if (key.m_length > MAX_NAME_BYTES) {
            throw args.error(1, "a module name may have " + MAX_NAME_BYTES + " bytes");
        }
        String name = Lua.text(key);
        if (!NAME.matcher(name).matches()) {
            throw args.error(
                    1, "'" + name + "' is no module name: write 'a.b' for a/b.lua, in letters, digits and '_'");
        }
        if (!loading.add(name)) {
            throw new ScriptError(
                    "modules require each other in a cycle: " + String.join(" -> ", loading) + " -> " + name);
        }
        try {
            LuaValue result = args.state.stack.call(compile(name, args.state), key);
            loaded.rawset(key, isNil(result) ? LuaValue.TRUE : result);
            return loaded.rawget(key);
        } finally {
            loading.remove(name);
        }
    }

    private Closure compile(String name, LuaState state) {
        state.limiter.pollSoon();
        try {
            long start = System.nanoTime();
            FunctionCode code = program.module(name);
            // Only the first state to ask pays for compiling, and it should not fail for that.
            state.limiter.excludeTime(System.nanoTime() - start);
            return Closure.ofChunk(code, state.globals);
        } catch (LoadException e) {
            // A syntax error has its own position, which is the one that matters.
            boolean located = e.getMessage().startsWith(ModuleFiles.fileName(name) + ":");
            throw ScriptError.raised(Lua.string(e.getMessage()), located ? 0 : 1);
        }
    }
}
