package citadel.lua.vm;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.FloatLiteral;
import citadel.lua.compiler.Operand.IntegerLiteral;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Prototype;
import citadel.lua.compiler.TableLiteral;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaValue;

/**
 * The JVM code of one Lua function, which all its closures in all states share. Each class is generated when it is first
 * needed. Safe on any thread.
 */
final class FunctionCode {
    /** About what the JVM keeps for a class beside its bytecode, and for each byte of that. */
    private static final int CLASS_BYTES = 4096;

    private static final int BYTES_PER_BYTECODE = 3;

    /** A long script may resume at every line. After so many classes, each segment gets one for all its instructions. */
    private static final int MAX_SINGLE_ENTRY_CLASSES = 200;

    final Prototype prototype;
    final Instruction[] instructions;
    final Source source;
    final List<FunctionCode> functions;

    /** Read without a lock. Generated code has no state, and a thread that sees the old value only takes the lock. */
    Code entry;

    /** The index of the first instruction of each segment, and then the number of instructions. */
    private final int[] starts;

    /** By the instruction that each begins at. */
    private final Code.Resumable[] resumables;

    private final Map<TableLiteral, TableTemplate> templates = new HashMap<>();
    private boolean hasEntry;
    private int singleEntryClasses;

    FunctionCode(Prototype prototype, Source source) {
        this.prototype = prototype;
        instructions = prototype.code().toArray(Instruction[]::new);
        this.source = source;
        functions = prototype.functions().stream()
                .map(inner -> new FunctionCode(inner, source))
                .toList();
        starts = Segments.starts(prototype.code());
        resumables = new Code.Resumable[prototype.code().size()];
        entry = (state, function, depth, count, a, aNumber, b, bNumber, c, cNumber, rest) ->
                generateEntry(state).call(state, function, depth, count, a, aNumber, b, bNumber, c, cNumber, rest);
    }

    /** The boxed value of a constant other than a table. */
    static LuaValue valueOf(Operand constant) {
        if (constant instanceof IntegerLiteral integer) {
            return Numbers.of(integer.value());
        }
        return constant instanceof FloatLiteral number ? Lua.number(number.value()) : ((Literal) constant).value();
    }

    /** The code that can go on from an instruction. */
    Code.Resumable resumableAt(LuaState state, int pc) {
        Code.Resumable known = resumables[pc];
        return known != null ? known : generateResumable(state, pc);
    }

    private synchronized Code generateEntry(LuaState state) {
        if (!hasEntry) {
            entry = (Code) generate(state, 0, 0);
            hasEntry = true;
        }
        return entry;
    }

    private synchronized Code.Resumable generateResumable(LuaState state, int pc) {
        if (resumables[pc] != null) {
            return resumables[pc];
        }
        int found = Arrays.binarySearch(starts, pc);
        int segment = found >= 0 ? found : -found - 2;
        if (singleEntryClasses < MAX_SINGLE_ENTRY_CLASSES) {
            singleEntryClasses++;
            resumables[pc] = (Code.Resumable) generate(state, segment, pc);
        } else {
            Code.Resumable code = (Code.Resumable) generate(state, segment, SegmentWriter.ANY_ENTRY);
            Arrays.fill(resumables, starts[segment], starts[segment + 1], code);
        }
        return resumables[pc];
    }

    /** Several classes may hold one constructor, which can be a whole file of data. They share its template. */
    synchronized TableTemplate templateOf(TableLiteral literal) {
        return templates.computeIfAbsent(literal, TableTemplate::new);
    }

    private Object generate(LuaState state, int segment, int pc) {
        long start = System.nanoTime();
        ClassAssembler out = new SegmentWriter(this, starts[segment], starts[segment + 1], pc).write();
        byte[] bytecode = out.toBytecode();
        Object code = out.instantiate(bytecode);
        if (source.shared) {
            // Only the first state to get here pays for this, and it should not fail for that.
            state.limiter.excludeTime(System.nanoTime() - start);
            state.program.warmUp.earn();
        } else {
            source.bytes += CLASS_BYTES + (long) BYTES_PER_BYTECODE * bytecode.length;
            state.limiter.pollSoon();
        }
        return code;
    }
}
