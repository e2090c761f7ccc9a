package citadel.fuzz;

import citadel.lua.vm.Budget;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaProgram;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.MemoryPool;
import citadel.lua.vm.Outcome;
import java.time.Duration;

/** Lua states under tight limits, and what counts as a finding in one. */
final class Sandbox {
    static final Budget BUDGET = Budget.of(Duration.ofMillis(20));

    /** Far above the budget, but low enough to show a loop that never looks at its deadline. */
    static final Duration TIME_CAP = Duration.ofSeconds(2);

    private static final long STATE_BYTES = 4 << 20;

    private Sandbox() {}

    static LuaState open(LuaProgram program) {
        MemoryPool pool = new MemoryPool(STATE_BYTES, Runtime.getRuntime().maxMemory() / 3, total -> {});
        LuaState state = new LuaState(program, pool, line -> {});
        state.globals().rawset("json", Lua.json());
        return state;
    }

    /** A state turns whatever Java throws into an outcome. Only the script's errors and the stated limits may pass. */
    static boolean returned(Outcome outcome) {
        if (!(outcome instanceof Outcome.Failed failed)) {
            return true;
        }
        boolean fromJava = switch (failed.kind()) {
            case HOST_FAULT -> true;
            case OUT_OF_MEMORY -> failed.message().endsWith("the server's heap is full");
            // Each of our own limits names itself in brackets.
            case STACK_OVERFLOW -> failed.message().endsWith("stack overflow");
            case ERROR, TIMED_OUT -> false;
        };
        if (fromJava) {
            throw new Finding(failed.message(), failed.cause());
        }
        return false;
    }
}
