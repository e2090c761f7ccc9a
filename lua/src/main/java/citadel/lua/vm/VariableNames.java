package citadel.lua.vm;

import static org.luaj.vm2.Lua.BITRK;
import static org.luaj.vm2.Lua.GETARG_A;
import static org.luaj.vm2.Lua.GETARG_B;
import static org.luaj.vm2.Lua.GETARG_Bx;
import static org.luaj.vm2.Lua.GETARG_C;
import static org.luaj.vm2.Lua.GETARG_sBx;
import static org.luaj.vm2.Lua.GET_OPCODE;
import static org.luaj.vm2.Lua.OP_ADD;
import static org.luaj.vm2.Lua.OP_CALL;
import static org.luaj.vm2.Lua.OP_CONCAT;
import static org.luaj.vm2.Lua.OP_DIV;
import static org.luaj.vm2.Lua.OP_GETTABLE;
import static org.luaj.vm2.Lua.OP_GETTABUP;
import static org.luaj.vm2.Lua.OP_GETUPVAL;
import static org.luaj.vm2.Lua.OP_JMP;
import static org.luaj.vm2.Lua.OP_LEN;
import static org.luaj.vm2.Lua.OP_LOADK;
import static org.luaj.vm2.Lua.OP_LOADNIL;
import static org.luaj.vm2.Lua.OP_MOD;
import static org.luaj.vm2.Lua.OP_MOVE;
import static org.luaj.vm2.Lua.OP_MUL;
import static org.luaj.vm2.Lua.OP_POW;
import static org.luaj.vm2.Lua.OP_SELF;
import static org.luaj.vm2.Lua.OP_SETLIST;
import static org.luaj.vm2.Lua.OP_SETTABLE;
import static org.luaj.vm2.Lua.OP_SETTABUP;
import static org.luaj.vm2.Lua.OP_SUB;
import static org.luaj.vm2.Lua.OP_TAILCALL;
import static org.luaj.vm2.Lua.OP_TFORCALL;
import static org.luaj.vm2.Lua.OP_UNM;
import static org.luaj.vm2.Lua.OP_VARARG;
import static org.luaj.vm2.Lua.testAMode;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/** Works out from the bytecode what the script called a value, for messages such as {@code (global 'foo')}. */
final class VariableNames {
    private VariableNames() {}

    /** The name of the operand of the running instruction that holds the faulty value. */
    static @Nullable String operand(CallStack stack, LuaValue culprit) {
        CallFrame frame = stack.at(0);
        if (!(frame.function instanceof Closure closure)) {
            return null;
        }
        Prototype prototype = closure.prototype;
        int instruction = prototype.code[frame.currentPc()];
        int a = GETARG_A(instruction);
        int b = GETARG_B(instruction);
        int c = GETARG_C(instruction);
        int opcode = GET_OPCODE(instruction);
        if (opcode == OP_GETTABUP || opcode == OP_SETTABUP) {
            int upvalue = opcode == OP_GETTABUP ? b : a;
            return Values.identical(closure.upvalues[upvalue].get(stack.values), culprit)
                    ? upvalueName(prototype, upvalue)
                    : null;
        }
        if (opcode == OP_TFORCALL) {
            return "for iterator 'for iterator'";
        }
        int[] registers = switch (opcode) {
            case OP_SETTABLE, OP_CALL, OP_TAILCALL -> new int[] {a};
            case OP_GETTABLE, OP_SELF, OP_UNM, OP_LEN -> new int[] {b};
            case OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_MOD, OP_POW -> new int[] {b, c};
            case OP_CONCAT -> concatOrder(b, c);
            default -> new int[0];
        };
        for (int register : registers) {
            if (register < BITRK && Values.identical(stack.values[frame.base + register], culprit)) {
                return register(prototype, frame.currentPc(), register);
            }
        }
        return null;
    }

    /** Concatenation starts with the last pair, whose left side is blamed first, and goes on leftwards. */
    private static int[] concatOrder(int first, int last) {
        int[] order = IntStream.rangeClosed(0, last - first).map(i -> last - i).toArray();
        order[0] = last - 1;
        order[1] = last;
        return order;
    }

    /** The name by which a frame is calling a function. */
    static @Nullable String callee(CallFrame caller) {
        if (!(caller.function instanceof Closure closure)) {
            return null;
        }
        int instruction = closure.prototype.code[caller.currentPc()];
        int opcode = GET_OPCODE(instruction);
        return opcode == OP_CALL || opcode == OP_TAILCALL
                ? register(closure.prototype, caller.currentPc(), GETARG_A(instruction))
                : null;
    }

    /** Whether the running function was called with a colon. */
    static boolean isMethodCall(CallStack stack) {
        String name = stack.depth < 2 ? null : callee(stack.at(1));
        return name != null && name.startsWith("method ");
    }

    private static @Nullable String register(Prototype prototype, int pc, int register) {
        LuaString local = prototype.getlocalname(register + 1, pc);
        if (local != null) {
            return quoted("local", local);
        }
        int writer = lastWriter(prototype, pc, register);
        if (writer < 0) {
            return null;
        }
        int instruction = prototype.code[writer];
        int b = GETARG_B(instruction);
        return switch (GET_OPCODE(instruction)) {
            case OP_MOVE -> b < register ? register(prototype, writer, b) : null;
            case OP_GETUPVAL -> upvalueName(prototype, b);
            case OP_GETTABUP -> keyName(prototype, writer, fieldKind(prototype.upvalues[b].name));
            case OP_GETTABLE -> keyName(prototype, writer, fieldKind(prototype.getlocalname(b + 1, writer)));
            case OP_SELF -> keyName(prototype, writer, "method");
            default -> null;
        };
    }

    private static String fieldKind(@Nullable LuaString tableName) {
        return LuaValue.ENV.equals(tableName) ? "global" : "field";
    }

    private static @Nullable String keyName(Prototype prototype, int pc, String kind) {
        int operand = GETARG_C(prototype.code[pc]);
        LuaValue key = NIL;
        if (operand >= BITRK) {
            key = prototype.k[operand - BITRK];
        } else if (pc > 0 && prototype.getlocalname(operand + 1, pc) == null) {
            // Past the 256th constant of a function, a key is first loaded into a register.
            int previous = prototype.code[pc - 1];
            if (GET_OPCODE(previous) == OP_LOADK && GETARG_A(previous) == operand) {
                key = prototype.k[GETARG_Bx(previous)];
            }
        }
        return key instanceof LuaString name ? quoted(kind, name) : null;
    }

    /** The instruction before {@code pc} that last set the register, or -1 if that depends on a branch. */
    private static int lastWriter(Prototype prototype, int pc, int register) {
        int writer = -1;
        int conditionalUntil = 0;
        int at = 0;
        while (at < pc) {
            int instruction = prototype.code[at];
            int opcode = GET_OPCODE(instruction);
            if (opcode == OP_JMP) {
                int target = at + 1 + GETARG_sBx(instruction);
                conditionalUntil = target <= pc ? Math.max(conditionalUntil, target) : conditionalUntil;
            } else if (writes(instruction, register)) {
                writer = at < conditionalUntil ? -1 : at;
            }
            // A long constructor keeps its batch number in the following word.
            at += opcode == OP_SETLIST && GETARG_C(instruction) == 0 ? 2 : 1;
        }
        return writer;
    }

    private static boolean writes(int instruction, int register) {
        int a = GETARG_A(instruction);
        return switch (GET_OPCODE(instruction)) {
            case OP_LOADNIL -> register >= a && register <= a + GETARG_B(instruction);
            case OP_CALL, OP_TAILCALL, OP_TFORCALL, OP_VARARG -> register >= a;
            default -> register == a && testAMode(GET_OPCODE(instruction));
        };
    }

    private static String upvalueName(Prototype prototype, int index) {
        return quoted("upvalue", prototype.upvalues[index].name);
    }

    private static String quoted(String kind, LuaString name) {
        return kind + " '" + Lua.text(name) + "'";
    }
}
