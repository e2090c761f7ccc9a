package citadel.lua.vm;

import org.luaj.vm2.LuaFunction;

/** A function written in Java. It has no state that a script can change, so states may share it. */
final class Builtin extends LuaFunction {
    final HostFunction body;

    /** How many steps the {@link CallLimiter} counts for one call. */
    final int steps;

    private final String name;

    Builtin(String name, HostFunction body, int steps) {
        this.name = name;
        this.body = body;
        this.steps = steps;
    }

    @Override
    public String name() {
        return name;
    }
}
