package citadel.lua.compiler;

import citadel.lua.compiler.Operand.Origin;
import org.jspecify.annotations.Nullable;

/** An expression whose value has not been read yet, because it may turn out to be assigned to. */
sealed interface Expression {
    /** A variable's name. */
    record Named(Variable variable) implements Expression {}

    /** A field of a table, which a global is too. */
    record Indexed(Operand table, Operand key, @Nullable Origin origin, int line) implements Expression {}

    /** Anything that cannot be assigned to. It is a list if it is a call. */
    record Value(Operand operand) implements Expression {}
}
