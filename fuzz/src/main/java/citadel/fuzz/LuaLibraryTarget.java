package citadel.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.lua.vm.Budget;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaProgram;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import org.luaj.vm2.LuaValue;

/**
 * Passes the lines of an input to the function that a script in this package returns. The script is given
 * {@code check(condition, claim)} for what must hold of a result, and returns true if it got one.
 */
final class LuaLibraryTarget implements Target {
    private static final int MAX_LINES = 16;

    private final LuaProgram program;

    LuaLibraryTarget(String script) throws IOException, LoadException {
        try (MemoryFolder folder = new MemoryFolder();
                InputStream source = Objects.requireNonNull(getClass().getResourceAsStream(script))) {
            program = LuaProgram.load(folder.unpack(script, source.readAllBytes()));
        }
    }

    @Override
    public boolean accepts(byte[] input) {
        LuaValue[] lines = Arrays.stream(new String(input, ISO_8859_1).split("\n", MAX_LINES))
                .map(line -> Lua.string(line.getBytes(ISO_8859_1)))
                .toArray(LuaValue[]::new);
        try (LuaState state = Sandbox.open(program)) {
            Lua.define(state.globals(), "check", args -> {
                if (!args.flag(1)) {
                    throw new Finding("it is not true that " + args.text(2));
                }
                return LuaValue.NONE;
            });
            LuaValue function = ((Outcome.Returned) state.runMain(Budget.NONE)).first();
            Outcome outcome = state.call(Sandbox.BUDGET, function, lines);
            if (outcome instanceof Outcome.Failed failed && failed.kind() == Outcome.Kind.ERROR) {
                throw new Finding("a result was not of the kind that the script expects: " + failed.message());
            }
            return Sandbox.returned(outcome)
                    && ((Outcome.Returned) outcome).first().toboolean();
        }
    }

    @Override
    public Duration timeCap() {
        return Sandbox.TIME_CAP;
    }
}
