package citadel.lua.compiler;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation. {@link Op} says what the fields mean for each.
 *
 * @param target a {@link Operand.Temporary}, except in a {@link Op#MOVE}. Null if there is no result.
 * @param liveRegisters the registers from this one on hold nothing that is used again
 */
public record Instruction(
        Op op, @Nullable Operand target, List<Operand> inputs, int argument, int line, int liveRegisters) {
    public Operand input(int index) {
        return inputs.get(index);
    }

    Instruction with(Op newOp, int newArgument) {
        return new Instruction(newOp, target, inputs, newArgument, line, liveRegisters);
    }
}
