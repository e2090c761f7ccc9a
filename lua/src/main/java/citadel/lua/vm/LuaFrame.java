package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static citadel.lua.vm.Values.isTrue;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Op;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Origin;
import citadel.lua.compiler.Operand.Temporary;
import citadel.lua.compiler.Prototype;
import citadel.lua.compiler.Variable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** The registers of a Lua function, and the instruction at which it left the Java stack. */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class LuaFrame extends CallFrame {
    final Closure closure;

    /** The registers, {@linkplain Unboxed unboxed}. One that is not in use may be null. */
    final LuaValue[] values;

    final long[] numbers;

    /** The instruction in progress, or the next one if {@link #betweenInstructions}. */
    int pc;

    private boolean betweenInstructions;

    /** The values of the to-be-closed variables, the newest first. */
    private @Nullable Deque<LuaValue> toClose;

    private LuaFrame(Closure closure) {
        this.closure = closure;
        values = new LuaValue[closure.code.prototype.registers()];
        numbers = new long[values.length];
    }

    static LuaFrame create(Closure closure) {
        return new LuaFrame(closure);
    }

    /** Generated code calls this for each of its registers, and then {@link #leave}. */
    void save(int register, LuaValue value, long number) {
        // The collector makes the store of a reference far slower than this test.
        if (values[register] != value) {
            values[register] = value;
        }
        numbers[register] = number;
    }

    /**
     * Takes over from generated code, and returns for it.
     *
     * @param place the instruction that it cannot finish, or the complement of one in another segment that is next
     */
    LuaValue leave(LuaState state, int place, int depth) {
        if (valueCount == 0) {
            valueCount = countValues();
        }
        betweenInstructions = place < 0;
        pc = place < 0 ? ~place : place;
        return betweenInstructions && !Dispatch.mustPauseAtEntry(state, depth)
                ? closure.code.resumableAt(state, pc).resume(state, closure, depth + 1, this)
                : state.stack.capture(this);
    }

    Instruction instruction() {
        return closure.code.instructions[pc];
    }

    /** The boxed value of a register or a constant. */
    LuaValue read(Operand operand) {
        // Tests for these two classes are much quicker than one for their interface.
        int register = operand instanceof Temporary temporary
                ? temporary.register()
                : operand instanceof Variable variable ? variable.register() : -1;
        if (register < 0) {
            return FunctionCode.valueOf(operand);
        }
        LuaValue value = values[register];
        return value instanceof Cell cell
                ? Unboxed.box(cell.value, cell.number)
                : Unboxed.box(value, numbers[register]);
    }

    void write(Operand temporary, LuaValue boxed) {
        save(((Temporary) temporary).register(), Unboxed.valueOf(boxed), Unboxed.numberOf(boxed));
    }

    /** Does what generated code leaves out: metamethods, errors, conversions and checks of the limits. */
    @Override
    LuaValue start(LuaState state) {
        state.limiter.step(1);
        if (betweenInstructions) {
            return proceed(state);
        }
        Instruction instruction = instruction();
        Operators operators = state.operators;
        List<Operand> inputs = instruction.inputs();
        LuaValue a = inputs.isEmpty() ? NIL : read(inputs.get(0));
        LuaValue b = inputs.size() < 2 ? NIL : read(inputs.get(1));
        LuaValue results = switch (instruction.op()) {
            case POLL -> NIL;
            case GET -> operators.index(a, b);
            case SET -> operators.assign(a, b, read(inputs.get(2)));
            case LEN -> operators.length(a);
            case EQ -> operators.equalTables(a, b);
            case LT -> operators.less(a, b);
            case LE -> operators.lessOrEqual(a, b);
            case CONCAT ->
                Concatenation.join(state, inputs.stream().map(this::read).toArray(LuaValue[]::new), inputs.size());
            case TO_CLOSE -> markToClose(state, a);
            case CLOSE ->
                ProtectedFrame.close(state, Objects.requireNonNull(toClose).pop(), NIL);
            case FOR_CHECK -> {
                Loops.check(state, this, instruction);
                yield NIL;
            }
            default -> operators.arithmetic(instruction.op(), a, b);
        };
        return Unboxed.results(state, results);
    }

    private LuaValue markToClose(LuaState state, LuaValue value) {
        if (isNil(state.operators.metamethod(value, Metamethod.CLOSE))) {
            String name =
                    Objects.requireNonNull(instruction().input(0).origin()).name();
            throw new ScriptError("variable '" + name + "' got a non-closable value");
        }
        if (toClose == null) {
            toClose = new ArrayDeque<>(2);
        }
        toClose.push(value);
        return NIL;
    }

    @Override
    LuaValue resume(LuaState state, LuaValue results) {
        Instruction instruction = instruction();
        if (instruction.target() instanceof Temporary target) {
            switch (instruction.op()) {
                case CALL, TAIL_CALL -> save(target.register(), results, state.number);
                case EQ, LT, LE -> write(target, Values.of(isTrue(Unboxed.first(state, results))));
                default ->
                    save(
                            target.register(),
                            results instanceof Tuple ? Unboxed.results(state, Tuple.pick(results, 0)) : results,
                            state.number);
            }
        }
        pc++;
        // Returns pass no poll, and there may be 100,000 of them in a row.
        state.limiter.step(1);
        return proceed(state);
    }

    private LuaValue proceed(LuaState state) {
        Code.Resumable code = closure.code.resumableAt(state, pc);
        state.stack.moveTopToJava();
        return code.resume(state, closure, 0, this);
    }

    private int countValues() {
        Prototype prototype = closure.code.prototype;
        boolean hasVarargs = prototype.takesVarargs() && values[prototype.parameters()] instanceof Tuple;
        return values.length + (hasVarargs ? ((Tuple) values[prototype.parameters()]).values.length : 0);
    }

    /** Also empties the registers that are not in use, which would otherwise hold memory that no one counts. */
    @Override
    long scan(HeapWalk walk) {
        walk.visit(closure);
        Arrays.fill(values, instruction().liveRegisters(), values.length, null);
        for (LuaValue value : values) {
            if (value != null) {
                walk.visit(value);
            }
        }
        if (toClose != null) {
            toClose.forEach(walk::visit);
        }
        return 72 + 12L * values.length;
    }

    @Override
    void collectToClose(List<LuaValue> all) {
        if (toClose != null) {
            all.addAll(toClose);
        }
    }

    @Override
    String position() {
        return closure.code.source.name + ":" + instruction().line() + ": ";
    }

    /** What the script calls the function that this frame is calling, or null. */
    @Nullable
    Origin callee() {
        Op op = instruction().op();
        if (op == Op.CALL || op == Op.TAIL_CALL) {
            return instruction().input(0).origin();
        }
        return Metamethod.existsFor(op)
                ? new Origin("metamethod", Metamethod.of(op).event())
                : null;
    }

    /** False if this frame called another function, which has then made a tail call. */
    boolean isCalling(Closure function) {
        return instruction().op() != Op.CALL || read(instruction().input(0)) == function;
    }

    /** What the script calls the input of the current instruction that has this value, or null. */
    @Nullable
    Origin originOf(LuaValue value) {
        Instruction instruction = instruction();
        List<Operand> inputs = instruction.inputs();
        int count = instruction.op() == Op.GET || instruction.op() == Op.SET ? 1 : inputs.size();
        for (int i = 0; i < count; i++) {
            // An operation starts with its last two inputs, and blames the left one first.
            Operand input = inputs.get(count < 2 ? 0 : i < 2 ? count - 2 + i : count - 1 - i);
            if (Values.rawEqual(read(input), value)) {
                return input.origin();
            }
        }
        return null;
    }
}
