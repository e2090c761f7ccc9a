package citadel.lua.compiler;

import java.util.List;

/**
 * The code of one function. Immutable.
 *
 * @param line where it is defined, or 0 for top-level code
 * @param parameters how many named parameters it has. They are in the first registers.
 * @param takesVarargs whether the register after the parameters holds the list {@code ...}
 * @param registers how many it uses
 * @param functions those that are defined directly inside it
 */
public record Prototype(
        int line,
        int parameters,
        boolean takesVarargs,
        int registers,
        List<Instruction> code,
        List<Prototype> functions) {}
