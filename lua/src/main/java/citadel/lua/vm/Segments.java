package citadel.lua.vm;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Register;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a long function into segments, each of which becomes one JVM method. HotSpot does not optimise a method of more
 * than 8,000 bytes, and stops inlining when a method and what it has inlined reach that size. Going from one segment to
 * another takes a few nanoseconds, so the cuts are placed in as few loops as possible.
 */
final class Segments {
    private static final int MAX_BYTES = 7500;

    /** Estimates of bytecode, with the helpers that are inlined into it. */
    private static final int SIMPLE_BYTES = 12;

    private static final int COMPLEX_BYTES = 80;
    private static final int GET_BYTES = 140;
    private static final int SET_BYTES = 200;
    private static final int INPUT_BYTES = 12;
    private static final int CELL_BYTES = 24;

    /** For setting up, restoring and saving one register. */
    private static final int REGISTER_BYTES = 36;

    private Segments() {}

    /** The index of the first instruction of each segment, and then the number of instructions. */
    static int[] starts(List<Instruction> code) {
        int[] loops = loopsAround(code);
        IntStream.Builder starts = IntStream.builder();
        for (int start = 0; start < code.size(); start = cut(code, start, loops)) {
            starts.add(start);
        }
        return starts.add(code.size()).build().toArray();
    }

    /** The registers that an instruction reads or writes. */
    static IntStream registersOf(Instruction instruction) {
        return operandsOf(instruction)
                .filter(Register.class::isInstance)
                .mapToInt(operand -> ((Register) operand).register());
    }

    private static Stream<Operand> operandsOf(Instruction instruction) {
        return Stream.concat(instruction.inputs().stream(), Stream.ofNullable(instruction.target()));
    }

    /** The registers that it may write. */
    static IntStream registersWrittenBy(Instruction instruction) {
        return switch (instruction.op()) {
            case DECLARE, FOR_STEP, NEXT -> registersOf(instruction);
            default ->
                instruction.target() instanceof Register target ? IntStream.of(target.register()) : IntStream.empty();
        };
    }

    /** The first instruction of a segment that can be reached from {@code entry} without leaving the segment. */
    static int firstReached(List<Instruction> code, int start, int end, int entry) {
        int first = entry;
        for (int pc = end - 1; pc >= first; pc--) {
            Instruction instruction = code.get(pc);
            if (instruction.op().jumps() && instruction.argument() >= start) {
                first = Math.min(first, instruction.argument());
            }
        }
        return first;
    }

    /** Where the segment that begins at {@code start} ends. */
    private static int cut(List<Instruction> code, int start, int[] loops) {
        Set<Integer> registers = new HashSet<>();
        int bytes = 0;
        int best = start + 1;
        for (int next = start; next < code.size(); next++) {
            Instruction instruction = code.get(next);
            int size = bytes + REGISTER_BYTES * registers.size();
            // A segment that is too short would add crossings, so early cuts only serve until a later one is found.
            if (next > start && (size < MAX_BYTES / 8 || loops[next] <= loops[best])) {
                best = next;
            }
            registersOf(instruction).forEach(registers::add);
            bytes += bytesOf(instruction)
                    + CELL_BYTES
                            * (int) operandsOf(instruction)
                                    .filter(SegmentWriter::isInCell)
                                    .count();
            if (bytes + REGISTER_BYTES * registers.size() > MAX_BYTES) {
                return best;
            }
        }
        return code.size();
    }

    private static int bytesOf(Instruction instruction) {
        return switch (instruction.op()) {
            case NOP, DECLARE, JUMP, MOVE, JUMP_IF, JUMP_UNLESS, NOT -> SIMPLE_BYTES;
            case GET -> GET_BYTES;
            case SET -> SET_BYTES;
            default -> COMPLEX_BYTES + INPUT_BYTES * instruction.inputs().size();
        };
    }

    /** For each instruction, how many loops a cut just before it would divide. */
    private static int[] loopsAround(List<Instruction> code) {
        int[] loops = new int[code.size() + 1];
        for (int pc = 0; pc < code.size(); pc++) {
            Instruction instruction = code.get(pc);
            if (instruction.op().jumps() && instruction.argument() <= pc) {
                loops[instruction.argument() + 1]++;
                loops[pc + 1]--;
            }
        }
        for (int pc = 1; pc < loops.length; pc++) {
            loops[pc] += loops[pc - 1];
        }
        return loops;
    }
}
