package citadel.lua.compiler;

import citadel.lua.compiler.Operand.Origin;
import org.jspecify.annotations.Nullable;

/** A local variable. It does not change once its function has been parsed. */
public final class Variable implements Operand.Register {
    final String name;
    boolean readOnly;
    boolean toBeClosed;
    boolean captured;

    /** The value of a {@code <const>} variable, if it is known before the script runs. */
    @Nullable
    Operand constant;

    private final int register;

    Variable(String name, int register) {
        this.name = name;
        this.register = register;
    }

    @Override
    public int register() {
        return register;
    }

    /** Whether an inner function uses it. Its register then holds a cell, which holds the value. */
    public boolean isCaptured() {
        return captured;
    }

    @Override
    public Origin origin() {
        return new Origin("local", name);
    }
}
