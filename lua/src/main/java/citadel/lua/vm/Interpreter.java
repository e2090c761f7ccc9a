package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static org.luaj.vm2.Lua.BITRK;
import static org.luaj.vm2.Lua.GETARG_A;
import static org.luaj.vm2.Lua.GETARG_B;
import static org.luaj.vm2.Lua.GETARG_Bx;
import static org.luaj.vm2.Lua.GETARG_C;
import static org.luaj.vm2.Lua.GETARG_sBx;
import static org.luaj.vm2.Lua.GET_OPCODE;
import static org.luaj.vm2.Lua.LFIELDS_PER_FLUSH;
import static org.luaj.vm2.Lua.OP_ADD;
import static org.luaj.vm2.Lua.OP_CALL;
import static org.luaj.vm2.Lua.OP_CLOSURE;
import static org.luaj.vm2.Lua.OP_CONCAT;
import static org.luaj.vm2.Lua.OP_DIV;
import static org.luaj.vm2.Lua.OP_EQ;
import static org.luaj.vm2.Lua.OP_FORLOOP;
import static org.luaj.vm2.Lua.OP_FORPREP;
import static org.luaj.vm2.Lua.OP_GETTABLE;
import static org.luaj.vm2.Lua.OP_GETTABUP;
import static org.luaj.vm2.Lua.OP_GETUPVAL;
import static org.luaj.vm2.Lua.OP_JMP;
import static org.luaj.vm2.Lua.OP_LE;
import static org.luaj.vm2.Lua.OP_LEN;
import static org.luaj.vm2.Lua.OP_LOADBOOL;
import static org.luaj.vm2.Lua.OP_LOADK;
import static org.luaj.vm2.Lua.OP_LOADNIL;
import static org.luaj.vm2.Lua.OP_LT;
import static org.luaj.vm2.Lua.OP_MOD;
import static org.luaj.vm2.Lua.OP_MOVE;
import static org.luaj.vm2.Lua.OP_MUL;
import static org.luaj.vm2.Lua.OP_NEWTABLE;
import static org.luaj.vm2.Lua.OP_NOT;
import static org.luaj.vm2.Lua.OP_POW;
import static org.luaj.vm2.Lua.OP_RETURN;
import static org.luaj.vm2.Lua.OP_SELF;
import static org.luaj.vm2.Lua.OP_SETLIST;
import static org.luaj.vm2.Lua.OP_SETTABLE;
import static org.luaj.vm2.Lua.OP_SETTABUP;
import static org.luaj.vm2.Lua.OP_SETUPVAL;
import static org.luaj.vm2.Lua.OP_SUB;
import static org.luaj.vm2.Lua.OP_TAILCALL;
import static org.luaj.vm2.Lua.OP_TEST;
import static org.luaj.vm2.Lua.OP_TESTSET;
import static org.luaj.vm2.Lua.OP_TFORCALL;
import static org.luaj.vm2.Lua.OP_TFORLOOP;
import static org.luaj.vm2.Lua.OP_UNM;
import static org.luaj.vm2.Lua.OP_VARARG;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.Arrays;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Upvaldesc;
import org.luaj.vm2.Varargs;

/** Runs the Lua 5.2 bytecode that LuaJ's compiler makes. In the decoded fields, {@code a} is already a stack index. */
final class Interpreter {
    final Operators operators;
    private final LuaState state;
    private final CallStack stack;
    private final CallLimiter limiter;
    private final Loops loops;

    Interpreter(LuaState state, CallStack stack, CallLimiter limiter) {
        this.state = state;
        this.stack = stack;
        this.limiter = limiter;
        operators = new Operators(this, stack, limiter, state.stringMetatable);
        loops = new Loops(stack, operators, limiter);
    }

    /** Calls a function from Java and gives its first result. */
    LuaValue call(LuaValue function, LuaValue... arguments) {
        int origin = callFromJava(function, arguments, 1);
        return stack.values[origin];
    }

    LuaValue[] callForAll(LuaValue function, LuaValue... arguments) {
        int origin = callFromJava(function, arguments, CallFrame.ALL_RESULTS);
        return Arrays.copyOfRange(stack.values, origin, stack.top);
    }

    private int callFromJava(LuaValue function, LuaValue[] arguments, int wanted) {
        stack.enterFromJava();
        int origin = stack.firstFree();
        stack.ensure(origin + 1 + arguments.length);
        stack.values[origin] = function;
        System.arraycopy(arguments, 0, stack.values, origin + 1, arguments.length);
        int floor = stack.depth;
        begin(origin, arguments.length, wanted);
        while (stack.depth > floor) {
            execute(stack.at(0));
        }
        stack.returnToJava();
        return origin;
    }

    /** Runs a frame until it calls a Lua function or returns. */
    private void execute(CallFrame frame) {
        Upvalue[] upvalues = frame.closure().upvalues;
        int[] code = frame.closure().prototype.code;
        LuaValue[] k = frame.closure().prototype.k;
        int base = frame.base;
        int pc = frame.pc;
        boolean switched = false;
        while (!switched) {
            LuaValue[] s = stack.values;
            int instruction = code[pc++];
            frame.pc = pc;
            int a = base + GETARG_A(instruction);
            int b = GETARG_B(instruction);
            int c = GETARG_C(instruction);
            switch (GET_OPCODE(instruction)) {
                case OP_MOVE -> s[a] = s[base + b];
                case OP_LOADK -> s[a] = k[GETARG_Bx(instruction)];
                case OP_LOADBOOL -> {
                    s[a] = LuaValue.valueOf(b != 0);
                    pc += c;
                }
                case OP_LOADNIL -> Arrays.fill(s, a, a + b + 1, NIL);
                case OP_GETUPVAL -> s[a] = upvalues[b].get(s);
                case OP_SETUPVAL -> upvalues[b].set(s, s[a]);
                case OP_GETTABUP -> set(a, operators.index(upvalues[b].get(s), rk(s, base, k, c)));
                case OP_GETTABLE -> set(a, operators.index(s[base + b], rk(s, base, k, c)));
                case OP_SETTABUP -> operators.assign(upvalues[a - base].get(s), rk(s, base, k, b), rk(s, base, k, c));
                case OP_SETTABLE -> operators.assign(s[a], rk(s, base, k, b), rk(s, base, k, c));
                case OP_NEWTABLE -> s[a] = new Table(sizeHint(b), sizeHint(c));
                case OP_SELF -> {
                    s[a + 1] = s[base + b];
                    set(a, operators.index(s[a + 1], rk(s, base, k, c)));
                }
                case OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_MOD, OP_POW ->
                    set(a, arithmetic(instruction, rk(s, base, k, b), rk(s, base, k, c)));
                case OP_UNM -> set(a, operators.negate(s[base + b]));
                case OP_NOT -> s[a] = LuaValue.valueOf(!isTrue(s[base + b]));
                case OP_LEN -> set(a, operators.length(s[base + b]));
                case OP_CONCAT -> set(a, operators.concat(base + b, base + c));
                case OP_JMP -> pc += jump(instruction, a);
                case OP_EQ, OP_LT, OP_LE ->
                    pc += skipUnless(compare(instruction, rk(s, base, k, b), rk(s, base, k, c)), a - base);
                case OP_TEST -> pc += skipUnless(isTrue(s[a]), c);
                case OP_TESTSET -> pc += testAndSet(a, s[base + b], c);
                case OP_CALL -> switched = begin(a, listLength(a + 1, b), c - 1);
                case OP_TAILCALL -> switched = tailCall(frame, a, listLength(a + 1, b));
                case OP_RETURN -> {
                    finish(frame, a, listLength(a, b));
                    switched = true;
                }
                case OP_FORPREP -> pc += loops.startCounting(a) ? 0 : GETARG_sBx(instruction) + 1;
                case OP_FORLOOP -> pc += loops.count(a) ? GETARG_sBx(instruction) : 0;
                case OP_TFORCALL -> switched = !loops.iterateInPlace(a, c) && begin(a + 3, 2, c);
                case OP_TFORLOOP -> {
                    s[a] = s[a + 1];
                    pc += isNil(s[a]) ? 0 : GETARG_sBx(instruction);
                }
                case OP_SETLIST -> setList(a, b, c == 0 ? code[pc++] : c);
                case OP_CLOSURE -> s[a] = closure(frame, GETARG_Bx(instruction));
                case OP_VARARG -> copyVarargs(frame, a, b - 1);
                default -> throw new IllegalStateException("opcode " + GET_OPCODE(instruction));
            }
        }
    }

    private LuaValue arithmetic(int instruction, LuaValue a, LuaValue b) {
        return switch (GET_OPCODE(instruction)) {
            case OP_ADD -> operators.add(a, b);
            case OP_SUB -> operators.subtract(a, b);
            case OP_MUL -> operators.multiply(a, b);
            case OP_DIV -> operators.divide(a, b);
            case OP_MOD -> operators.modulo(a, b);
            default -> operators.power(a, b);
        };
    }

    private boolean compare(int instruction, LuaValue a, LuaValue b) {
        return switch (GET_OPCODE(instruction)) {
            case OP_EQ -> operators.equal(a, b);
            case OP_LT -> operators.less(a, b);
            default -> operators.lessOrEqual(a, b);
        };
    }

    /** An operand that is a register or a constant. */
    private static LuaValue rk(LuaValue[] values, int base, LuaValue[] constants, int operand) {
        return operand >= BITRK ? constants[operand - BITRK] : values[base + operand];
    }

    /** Stores the result of an operation during which a metamethod may have grown the stack. */
    private void set(int slot, LuaValue value) {
        stack.values[slot] = value;
    }

    private static boolean isTrue(LuaValue value) {
        return !isNil(value) && !Values.identical(value, LuaValue.FALSE);
    }

    /** A test is followed by a jump, which is taken if the result is the one in the operand. */
    private static int skipUnless(boolean result, int operand) {
        return result == (operand != 0) ? 0 : 1;
    }

    /** Table sizes are encoded as a float of five exponent and three mantissa bits. */
    private static int sizeHint(int operand) {
        return operand < 8 ? operand : (8 + (operand & 7)) << ((operand >> 3) - 1);
    }

    /** The operand is the length plus one, or 0 for a list that runs to the top. */
    private int listLength(int first, int operand) {
        return operand == 0 ? stack.top - first : operand - 1;
    }

    private int testAndSet(int slot, LuaValue value, int operand) {
        int skip = skipUnless(isTrue(value), operand);
        if (skip == 0) {
            set(slot, value);
        }
        return skip;
    }

    private int jump(int instruction, int a) {
        if (GETARG_A(instruction) != 0) {
            stack.closeUpvalues(a - 1);
        }
        int offset = GETARG_sBx(instruction);
        if (offset < 0) {
            limiter.step(1);
        }
        return offset;
    }

    /** Starts a call. True if it pushed a Lua frame, false if a Java function has already left its results. */
    private boolean begin(int origin, int argumentCount, int wanted) {
        int count = resolveCallable(origin, argumentCount);
        LuaValue function = stack.values[origin];
        if (function instanceof Closure closure) {
            enter(closure, origin, count, wanted, false);
            return true;
        }
        callBuiltin((Builtin) function, origin, count, wanted);
        return false;
    }

    private boolean tailCall(CallFrame frame, int origin, int argumentCount) {
        int count = resolveCallable(origin, argumentCount);
        if (!(stack.values[origin] instanceof Closure closure)) {
            return begin(origin, count, CallFrame.ALL_RESULTS);
        }
        stack.closeUpvalues(frame.base);
        System.arraycopy(stack.values, origin, stack.values, frame.origin, count + 1);
        stack.depth--;
        enter(closure, frame.origin, count, frame.wanted, true);
        return true;
    }

    /** Puts {@code __call} handlers in front until a function stands at the origin. Gives the new argument count. */
    private int resolveCallable(int origin, int argumentCount) {
        int count = argumentCount;
        while (!(stack.values[origin] instanceof LuaFunction)) {
            LuaValue handler = operators.metamethod(stack.values[origin], Metamethod.CALL);
            if (isNil(handler)) {
                throw operators.operandError("call", stack.values[origin]);
            }
            if (count - argumentCount == Operators.MAX_CHAIN) {
                throw new ScriptError("'__call' chain too long; possible loop");
            }
            count++;
            stack.ensure(origin + count + 1);
            System.arraycopy(stack.values, origin, stack.values, origin + 1, count);
            stack.values[origin] = handler;
            limiter.pollSoon();
        }
        return count;
    }

    private void enter(Closure closure, int origin, int count, int wanted, boolean tailCalled) {
        if (closure.owner != state) {
            throw new IllegalStateException("a function of another Lua state was called");
        }
        Prototype prototype = closure.prototype;
        int fixed = Math.min(count, prototype.numparams);
        int base = origin + 1 + (prototype.is_vararg == 0 ? 0 : count);
        CallFrame frame = stack.push(closure, origin, base, base + prototype.maxstacksize);
        frame.pc = 0;
        frame.wanted = wanted;
        frame.varargCount = count - fixed;
        frame.tailCalled = tailCalled;
        if (prototype.is_vararg != 0) {
            System.arraycopy(stack.values, origin + 1, stack.values, base, fixed);
        }
        for (int i = fixed; i < prototype.numparams; i++) {
            stack.values[base + i] = NIL;
        }
        stack.top = base;
        limiter.step(1 + (count >> 4));
    }

    private void callBuiltin(Builtin builtin, int origin, int count, int wanted) {
        stack.push(builtin, origin, origin + 1, origin + 1 + count);
        stack.top = origin;
        limiter.step(builtin.steps);
        Varargs results;
        try {
            results = builtin.body.call(new Args(state, builtin.name(), origin + 1, count));
        } catch (LuaError e) {
            // One of LuaJ's own checks, such as checktable(), has refused the script's value.
            throw new ScriptError(builtin.name() + ": " + e.getMessage());
        }
        if (wanted == 1) {
            stack.values[origin] = results.arg1();
        } else {
            int kept = wanted == CallFrame.ALL_RESULTS ? results.narg() : wanted;
            stack.ensure(origin + kept);
            for (int i = 0; i < kept; i++) {
                stack.values[origin + i] = results.arg(i + 1);
            }
            stack.top = origin + kept;
        }
        stack.depth--;
    }

    private void finish(CallFrame frame, int first, int count) {
        stack.closeUpvalues(frame.base);
        stack.depth--;
        move(first, count, frame.origin, frame.wanted);
    }

    private void copyVarargs(CallFrame frame, int target, int wanted) {
        limiter.work(frame.varargCount);
        stack.ensure(target + frame.varargCount);
        move(frame.base - frame.varargCount, frame.varargCount, target, wanted);
    }

    /** Copies a list, cut or padded with nil to the wanted length. */
    private void move(int first, int count, int target, int wanted) {
        LuaValue[] values = stack.values;
        int kept = wanted == CallFrame.ALL_RESULTS ? count : wanted;
        for (int i = 0; i < kept; i++) {
            values[target + i] = i < count ? values[first + i] : NIL;
        }
        stack.top = target + kept;
    }

    private void setList(int slot, int operand, int batch) {
        int count = operand == 0 ? stack.top - slot - 1 : operand;
        ((Table) stack.values[slot]).setRange((batch - 1) * LFIELDS_PER_FLUSH, stack.values, slot + 1, count);
        limiter.work(4L * count);
    }

    private Closure closure(CallFrame frame, int index) {
        Prototype prototype = frame.closure().prototype.p[index];
        Upvalue[] upvalues = new Upvalue[prototype.upvalues.length];
        for (int i = 0; i < upvalues.length; i++) {
            Upvaldesc source = prototype.upvalues[i];
            upvalues[i] =
                    source.instack ? stack.capture(frame.base + source.idx) : frame.closure().upvalues[source.idx];
        }
        return new Closure(prototype, upvalues, state);
    }
}
