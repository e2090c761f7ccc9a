package citadel.lua.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.luaj.vm2.LuaValue;

/** A state on a script written to a test's directory, with what it prints. */
final class Sandbox {
    /** The server's default limit for one state. */
    static final long STATE_BYTES = 64L << 20;

    /** A pool whose total is a third of the heap. */
    static MemoryPool pool(long stateBytes) {
        return new MemoryPool(stateBytes, Runtime.getRuntime().maxMemory() / 3, total -> {});
    }

    final LuaState state;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    Sandbox(Path directory, String source) {
        this(compile(directory, source), Sandbox.pool(Sandbox.STATE_BYTES));
    }

    Sandbox(LuaProgram program, MemoryPool pool) {
        state = new LuaState(program, pool, line -> {
            printed.writeBytes(line);
            printed.write('\n');
        });
        state.globals().rawset("json", Lua.json());
    }

    static LuaProgram compile(Path directory, String source) {
        try {
            return LuaProgram.load(Files.writeString(directory.resolve("main.lua"), source));
        } catch (IOException | LoadException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    /** Runs the top-level code, which must succeed. */
    Sandbox start() {
        assertThat(state.runMain(Budget.NONE)).isInstanceOf(Outcome.Returned.class);
        return this;
    }

    /** Calls a global function. */
    Outcome call(Budget budget, String name, LuaValue... arguments) {
        return state.call(budget, state.globals().rawget(name), arguments);
    }

    /** The first result of a global function, which must succeed. */
    LuaValue result(String name, LuaValue... arguments) {
        Outcome outcome = call(Budget.NONE, name, arguments);
        assertThat(outcome).isInstanceOf(Outcome.Returned.class);
        return ((Outcome.Returned) outcome).first();
    }

    static Outcome.Failed failure(Outcome outcome) {
        assertThat(outcome).isInstanceOf(Outcome.Failed.class);
        return (Outcome.Failed) outcome;
    }

    byte[] printedBytes() {
        return printed.toByteArray();
    }

    String printed() {
        return printed.toString(UTF_8);
    }
}
