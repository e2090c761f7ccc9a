package citadel.lua.analysis;

import citadel.lua.analysis.Estimate.Lasting;
import citadel.lua.analysis.Estimate.Routine;
import citadel.lua.analysis.Estimate.Simple;
import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Op;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Operand.Register;
import citadel.lua.compiler.Operand.Temporary;
import citadel.lua.compiler.Operand.Upvalue;
import citadel.lua.compiler.Prototype;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.luaj.vm2.LuaString;

/**
 * Follows one call of a Lua function along every branch that it can take, until the estimates of its registers stop
 * growing. This is the usual worklist algorithm for forward data flow.
 */
final class FunctionTracer {
    private static final int MAX_LIST = 16;
    /** A longer string counts as a computed key, so that no step has much to copy or compare. */
    private static final int MAX_KEY_BYTES = 256;

    private static final Estimates NIL = Estimates.of(Simple.NIL);
    private static final Estimates FALSE = Estimates.of(Simple.FALSE);

    private record Capture(int function, List<Estimates> upvalues) {}

    private final CallTracer calls;
    private final Accesses accesses;
    private final Routine routine;
    private final Prototype prototype;

    /** The registers at each instruction that a jump leads to or falls through to. */
    private final Map<Integer, Estimates[]> entries = new HashMap<>();

    private final TreeSet<Integer> pending = new TreeSet<>();
    private final Map<Capture, Routine> closures = new HashMap<>();
    private Estimates[] registers;
    private Estimates results = Estimates.NONE;

    FunctionTracer(CallTracer calls, Routine routine) {
        this.calls = calls;
        this.routine = routine;
        accesses = calls.accesses;
        prototype = routine.prototype;
        registers = new Estimates[prototype.registers()];
    }

    /** Gives the results, as a list. */
    Estimates run(List<Estimates> arguments) {
        Arrays.fill(registers, Estimates.UNKNOWN);
        for (int i = 0; i < Math.min(prototype.parameters(), arguments.size()); i++) {
            registers[i] = arguments.get(i);
        }
        if (prototype.takesVarargs()) {
            registers[prototype.parameters()] = Estimates.several(CallTracer.rest(arguments, prototype.parameters()));
        }
        goTo(0);
        while (!pending.isEmpty()) {
            int index = pending.pollFirst();
            registers = Objects.requireNonNull(entries.get(index)).clone();
            while (step(prototype.code().get(index), index + 1)) {
                index++;
            }
        }
        return results.or(results.all().isEmpty() ? Estimates.UNKNOWN : Estimates.NONE);
    }

    /** Returns whether the next instruction follows. */
    private boolean step(Instruction instruction, int next) {
        calls.limit.spend(1);
        accesses.site = new Accesses.Site(routine.file, instruction.line());
        switch (instruction.op()) {
            case RETURN -> results = results.or(Estimates.several(inputs(instruction)));
            case JUMP -> goTo(instruction.argument());
            case JUMP_IF, JUMP_UNLESS -> {
                Estimates condition = input(instruction, 0);
                branch(instruction, condition.assume(instruction.op() == Op.JUMP_IF), instruction.argument());
                branch(instruction, condition.assume(instruction.op() != Op.JUMP_IF), next);
            }
            case FOR_ENTER, FOR_STEP -> {
                goTo(instruction.argument());
                goTo(next);
            }
            default -> {
                // NEXT is only a shortcut past the call that follows it, so it needs no case.
                store(instruction, evaluate(instruction));
                return true;
            }
        }
        return false;
    }

    private Estimates evaluate(Instruction instruction) {
        return switch (instruction.op()) {
            case MOVE -> input(instruction, 0);
            case PICK -> input(instruction, 0).pick(instruction.argument());
            case GET -> accesses.get(input(instruction, 0), input(instruction, 1));
            case NOT -> input(instruction, 0).flatMap(FunctionTracer::not);
            case EQ, LT, LE -> compare(instruction);
            case NEW_TABLE -> Estimates.TRUE;
            case CLOSURE -> closure(instruction);
            case CALL, TAIL_CALL -> calls.call(input(instruction, 0), CallTracer.rest(inputs(instruction), 1));
            default -> {
                applyEffects(instruction);
                yield Estimates.UNKNOWN;
            }
        };
    }

    private void applyEffects(Instruction instruction) {
        switch (instruction.op()) {
            case LEN -> accesses.get(input(instruction, 0), Estimates.UNKNOWN);
            case SET -> {
                Estimates table = input(instruction, 0);
                accesses.set(table, input(instruction, 1), input(instruction, 2));
                // A new table is not followed any further, and is most often on its way to a client.
                if (table.equals(Estimates.TRUE)) {
                    accesses.readInDepth(input(instruction, 2));
                }
            }
            case SET_ITEMS -> accesses.readInDepth(input(instruction, 1).pick(0));
            default -> {}
        }
    }

    private void store(Instruction instruction, Estimates value) {
        if (instruction.target() instanceof Register register) {
            registers[register.register()] = value;
        } else if (instruction.target() instanceof Upvalue upvalue) {
            for (Estimate each : routine.upvalues.get(upvalue.index()).all()) {
                if (each instanceof Lasting lasting) {
                    accesses.writeUpvalue(lasting.variable(), upvalue.name(), value);
                }
            }
        }
    }

    /** Takes a branch unless the condition rules it out. {@code and} and {@code or} go on to use the condition. */
    private void branch(Instruction jump, Estimates condition, int destination) {
        if (!condition.all().isEmpty()) {
            if (jump.input(0) instanceof Temporary temporary) {
                registers[temporary.register()] = condition;
            }
            goTo(destination);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Estimates.or gives the same object unless it has grown.
    private void goTo(int index) {
        calls.limit.spend(1 + registers.length / 8);
        Estimates[] known = entries.putIfAbsent(index, registers.clone());
        if (known == null) {
            pending.add(index);
            return;
        }
        for (int i = 0; i < known.length; i++) {
            if (known[i] != registers[i]) {
                calls.limit.spend(registers[i].all().size());
                Estimates both = known[i].or(registers[i]);
                if (both != known[i]) {
                    known[i] = both;
                    pending.add(index);
                }
            }
        }
    }

    private Estimates closure(Instruction instruction) {
        List<Estimates> upvalues = new ArrayList<>();
        calls.limit.spend(instruction.inputs().size());
        for (Operand captured : instruction.inputs()) {
            if (captured instanceof Register local) {
                // From now on, either function may set such a flag without the other's seeing it.
                if (registers[local.register()].all().stream().anyMatch(Estimate::isFalse)) {
                    registers[local.register()] = registers[local.register()].or(Estimates.UNKNOWN);
                }
                upvalues.add(registers[local.register()]);
            } else {
                upvalues.add(routine.upvalues.get(((Upvalue) captured).index()));
            }
        }
        return Estimates.of(closures.computeIfAbsent(
                new Capture(instruction.argument(), upvalues),
                made -> new Routine(prototype.functions().get(made.function()), routine.file, upvalues)));
    }

    private List<Estimates> inputs(Instruction instruction) {
        List<Estimates> values = new ArrayList<>();
        for (Operand input : instruction.inputs()) {
            values.addAll(input.isList() ? valueOf(input).spread() : List.of(valueOf(input)));
        }
        return List.copyOf(values.subList(0, Math.min(values.size(), MAX_LIST)));
    }

    private Estimates input(Instruction instruction, int index) {
        return valueOf(instruction.input(index));
    }

    private Estimates valueOf(Operand operand) {
        if (operand instanceof Register register) {
            calls.limit.spend(registers[register.register()].all().size() - 1);
            return registers[register.register()];
        } else if (operand instanceof Upvalue upvalue) {
            return routine.upvalues
                    .get(upvalue.index())
                    .flatMap(each -> each instanceof Lasting lasting
                            ? accesses.readUpvalue(lasting.variable(), upvalue.name())
                            : Estimates.of(each));
        } else if (operand instanceof Literal literal) {
            if (literal.value() instanceof LuaString string && string.length() <= MAX_KEY_BYTES) {
                return Estimates.of(new Estimate.Text(string));
            }
            return literal.value().isnil() ? NIL : literal.value().toboolean() ? Estimates.TRUE : FALSE;
        }
        return Estimates.TRUE;
    }

    private static Estimates not(Estimate value) {
        return value.isTrue() ? FALSE : value.isFalse() ? Estimates.TRUE : Estimates.UNKNOWN;
    }

    /**
     * Only a comparison with nil is worked out, since that is how a hook tells the lobby from a room. If the room's id is
     * compared with another constant, either branch may be the lobby's, so the result leads to neither.
     */
    private Estimates compare(Instruction instruction) {
        Estimates a = input(instruction, 0);
        Estimates b = input(instruction, 1);
        if (a.equals(NIL) || b.equals(NIL)) {
            return (a.equals(NIL) ? b : a).flatMap(value -> value == Simple.FALSE ? FALSE : not(value));
        }
        boolean hasConstant = instruction.inputs().stream().anyMatch(Operand.Constant.class::isInstance);
        return hasConstant && (a.equals(Estimates.ROOM_ID) || b.equals(Estimates.ROOM_ID))
                ? Estimates.NONE
                : Estimates.UNKNOWN;
    }
}
