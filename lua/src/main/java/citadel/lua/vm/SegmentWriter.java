package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.PENDING;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Register;
import citadel.lua.compiler.Operand.Upvalue;
import citadel.lua.compiler.Prototype;
import citadel.lua.compiler.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes one segment of a function as a JVM method that is entered at one instruction: as {@link Code} for the first, and
 * as {@link Code.Resumable} for any other. Each register that the code uses is a pair of local variables, for an
 * {@linkplain Unboxed unboxed} value.
 *
 * <p>The method's exit saves the registers in a {@link LuaFrame}. An instruction goes there when it cannot do its work or
 * its callee is pending, and so does a jump to another segment. This class writes the two ends of the method and reaches
 * the operands. {@link InstructionWriter} writes what lies between.
 */
final class SegmentWriter {
    /** The entry of a method that resumes wherever its frame says. With so many ways in, it optimises less well. */
    static final int ANY_ENTRY = -1;

    /** The local variables. The first few are the parameters of both kinds of method. */
    static final int STATE = 1;

    static final int CLOSURE = 2;
    static final int DEPTH = 3;

    /** In {@code call}, this has the number of arguments until they have been taken, and then null. */
    private static final int FRAME = 4;

    private static final int COUNT = 4;
    private static final int FIRST_ARGUMENT = 5;
    private static final int REST = FIRST_ARGUMENT + 3 * Code.DIRECT_ARGUMENTS;

    /** What {@link LuaFrame#leave} is given. */
    private static final int PLACE = REST + 1;

    /** For use within one instruction: a value, and an {@code int}. */
    static final int RESULT = PLACE + 1;

    static final int SLOT = RESULT + 1;
    private static final int FIRST_REGISTER = SLOT + 1;

    final FunctionCode function;
    final ClassAssembler out;
    final MethodVisitor code;

    private final List<Instruction> instructions;
    private final int entry;

    /** The instructions from {@code start} up to {@code end} are written. */
    private final int start;

    private final int end;

    /** By the index of the instruction, which may be in another segment. */
    private final Map<Integer, Label> labels = new TreeMap<>();

    /** By the number of live registers, which are those that each saves. */
    private final Map<Integer, Label> exits = new TreeMap<>();

    /** The first local variable of each register. */
    private final Map<Integer, Integer> locals = new TreeMap<>(Comparator.reverseOrder());

    /** The registers whose values may differ from those in the frame. */
    private final Set<Integer> changed = new HashSet<>();

    private Label exit = new Label();
    private boolean hasFullFrame;

    SegmentWriter(FunctionCode function, int segmentStart, int segmentEnd, int entry) {
        this.function = function;
        this.entry = entry;
        instructions = function.prototype.code();
        start = entry == ANY_ENTRY
                ? segmentStart
                : Segments.firstReached(instructions, segmentStart, segmentEnd, entry);
        end = segmentEnd;
        out = entry == 0 ? new ClassAssembler(Code.class, "call") : new ClassAssembler(Code.Resumable.class, "resume");
        code = out.code;
        IntStream.range(0, entry == 0 ? instructions.get(0).liveRegisters() : 0).forEach(changed::add);
        List<Instruction> written = instructions.subList(start, end);
        written.stream().flatMapToInt(Segments::registersWrittenBy).forEach(changed::add);
        Stream.concat(
                        changed.stream(),
                        written.stream().flatMapToInt(Segments::registersOf).boxed())
                .forEach(register -> locals.putIfAbsent(register, FIRST_REGISTER + 3 * locals.size()));
    }

    ClassAssembler write() {
        setPlace(0);
        if (entry == 0) {
            takeArguments();
        } else {
            restoreRegisters();
            jumpToEntry();
        }
        InstructionWriter writer = new InstructionWriter(this);
        for (int pc = start; pc < end; pc++) {
            mark(label(pc));
            writer.write(pc);
        }
        if (end < instructions.size()) {
            mark(new Label());
            code.visitJumpInsn(GOTO, label(end));
        }
        labels.forEach((pc, label) -> {
            if (pc < start || pc >= end) {
                mark(label);
                setPlace(~pc);
                code.visitJumpInsn(GOTO, exitAt(pc));
            }
        });
        writeExits();
        return out;
    }

    private void takeArguments() {
        code.visitVarInsn(ALOAD, CLOSURE);
        out.type(CHECKCAST, Closure.class);
        code.visitVarInsn(ASTORE, CLOSURE);
        Prototype prototype = function.prototype;
        locals.forEach((register, local) -> {
            if (register < Math.min(prototype.parameters(), Code.DIRECT_ARGUMENTS)) {
                pushLocalPair(FIRST_ARGUMENT + 3 * register);
            } else if (register < prototype.parameters()) {
                code.visitVarInsn(ALOAD, REST);
                out.pushInt(register - Code.DIRECT_ARGUMENTS);
                out.call(Dispatch.class, "restArgument");
                unbox();
            } else if (register == prototype.parameters() && prototype.takesVarargs()) {
                code.visitVarInsn(ALOAD, STATE);
                code.visitVarInsn(ALOAD, CLOSURE);
                code.visitVarInsn(ILOAD, COUNT);
                IntStream.range(0, Code.DIRECT_ARGUMENTS).forEach(i -> pushLocalPair(FIRST_ARGUMENT + 3 * i));
                code.visitVarInsn(ALOAD, REST);
                out.call(Dispatch.class, "varargs");
                code.visitInsn(LCONST_0);
            } else {
                pushNothing();
            }
            storeLocalPair(local);
        });
        code.visitInsn(ACONST_NULL);
        code.visitVarInsn(ASTORE, FRAME);
    }

    private void restoreRegisters() {
        locals.forEach((register, local) -> {
            if (entry == ANY_ENTRY || register < instructions.get(entry).liveRegisters()) {
                code.visitVarInsn(ALOAD, FRAME);
                out.field(GETFIELD, LuaFrame.class, "values", LuaValue[].class);
                out.pushInt(register);
                code.visitInsn(AALOAD);
                code.visitVarInsn(ALOAD, FRAME);
                out.field(GETFIELD, LuaFrame.class, "numbers", long[].class);
                out.pushInt(register);
                code.visitInsn(LALOAD);
            } else {
                pushNothing();
            }
            storeLocalPair(local);
        });
    }

    private void jumpToEntry() {
        if (entry != ANY_ENTRY) {
            code.visitJumpInsn(GOTO, label(entry));
            return;
        }
        code.visitVarInsn(ALOAD, FRAME);
        out.field(GETFIELD, LuaFrame.class, "pc", int.class);
        Label[] entries = IntStream.range(start, end).mapToObj(this::label).toArray(Label[]::new);
        code.visitTableSwitchInsn(start, end - 1, label(start), entries);
    }

    private void pushNothing() {
        code.visitInsn(ACONST_NULL);
        code.visitInsn(LCONST_0);
    }

    /** One run of code saves the registers from the highest down, and each exit joins it at its highest live one. */
    private void writeExits() {
        TreeMap<Integer, Label> joins = new TreeMap<>();
        exits.forEach((live, label) -> {
            mark(label);
            if (entry == 0) {
                code.visitVarInsn(ALOAD, CLOSURE);
                out.call(LuaFrame.class, "create");
                code.visitVarInsn(ASTORE, FRAME);
            }
            code.visitJumpInsn(GOTO, joins.computeIfAbsent(live, unused -> new Label()));
        });
        for (int register = joins.isEmpty() ? -1 : joins.lastKey(); register >= 0; register--) {
            if (joins.containsKey(register)) {
                mark(joins.get(register));
            }
            Integer local = changed.contains(register - 1) ? locals.get(register - 1) : null;
            if (local != null) {
                code.visitVarInsn(ALOAD, FRAME);
                out.pushInt(register - 1);
                pushLocalPair(local);
                out.call(LuaFrame.class, "save");
            }
        }
        mark(new Label());
        code.visitVarInsn(ALOAD, FRAME);
        code.visitVarInsn(ALOAD, STATE);
        code.visitVarInsn(ILOAD, PLACE);
        code.visitVarInsn(ILOAD, DEPTH);
        out.call(LuaFrame.class, "leave");
        code.visitInsn(ARETURN);
    }

    /** Where an instruction begins. For one that is not written here, this leads there through the exit. */
    Label label(int pc) {
        return labels.computeIfAbsent(pc, unused -> new Label());
    }

    /** Places a label. The operand stack must be empty there, and {@link #RESULT} and {@link #SLOT} are lost. */
    void mark(Label label) {
        code.visitLabel(label);
        if (hasFullFrame) {
            code.visitFrame(F_SAME, 0, null, 0, null);
            return;
        }
        // The types are the same at every label, so they need not be worked out from the code.
        List<Object> types = new ArrayList<>(Collections.nCopies(FIRST_REGISTER, Opcodes.TOP));
        types.set(STATE, Type.getInternalName(LuaState.class));
        types.set(CLOSURE, Type.getInternalName(Closure.class));
        types.set(DEPTH, Opcodes.INTEGER);
        types.set(FRAME, Type.getInternalName(LuaFrame.class));
        types.set(PLACE, Opcodes.INTEGER);
        locals.keySet().forEach(register -> types.addAll(List.of(Type.getInternalName(LuaValue.class), Opcodes.LONG)));
        code.visitFrame(F_FULL, types.size(), types.toArray(), 0, null);
        hasFullFrame = true;
    }

    /** Begins an instruction that may go to the {@link #exit}. */
    void beginFallible(int pc) {
        setPlace(pc);
        exit = exitAt(pc);
    }

    Label exit() {
        return exit;
    }

    private Label exitAt(int pc) {
        return exits.computeIfAbsent(instructions.get(pc).liveRegisters(), unused -> new Label());
    }

    private void setPlace(int place) {
        out.pushInt(place);
        code.visitVarInsn(ISTORE, PLACE);
    }

    /** Pushes the reference and the number of an operand. */
    void push(Operand operand) {
        pushValue(operand);
        pushNumber(operand);
    }

    void pushValue(Operand operand) {
        if (isInCell(operand)) {
            pushCell(operand);
            out.field(GETFIELD, Cell.class, "value", LuaValue.class);
        } else if (operand instanceof Register held) {
            code.visitVarInsn(ALOAD, localOf(held));
        } else {
            pushConstant(Unboxed.valueOf(FunctionCode.valueOf(operand)));
        }
    }

    void pushNumber(Operand operand) {
        if (isInCell(operand)) {
            pushCell(operand);
            out.field(GETFIELD, Cell.class, "number", long.class);
        } else if (operand instanceof Register held) {
            code.visitVarInsn(LLOAD, localOf(held) + 1);
        } else {
            code.visitLdcInsn(Unboxed.numberOf(FunctionCode.valueOf(operand)));
        }
    }

    void pushConstant(LuaValue value) {
        out.pushObject(Names.intern(value), LuaValue.class);
    }

    static boolean isInCell(Operand operand) {
        return operand instanceof Upvalue || (operand instanceof Variable variable && variable.isCaptured());
    }

    void pushCell(Operand operand) {
        if (operand instanceof Upvalue upvalue) {
            code.visitVarInsn(ALOAD, CLOSURE);
            out.field(GETFIELD, Closure.class, "upvalues", Cell[].class);
            out.pushInt(upvalue.index());
            code.visitInsn(AALOAD);
        } else {
            code.visitVarInsn(ALOAD, localOf(operand));
            out.type(CHECKCAST, Cell.class);
        }
    }

    /** Turns the boxed value on the operand stack into a reference and a number. */
    void unbox() {
        code.visitVarInsn(ASTORE, RESULT);
        code.visitVarInsn(ALOAD, RESULT);
        out.call(Unboxed.class, "valueOf");
        code.visitVarInsn(ALOAD, RESULT);
        out.call(Unboxed.class, "numberOf");
    }

    /** The local variable of a register's reference. That of its number follows it. */
    int localOf(@Nullable Operand register) {
        return Objects.requireNonNull(locals.get(((Register) Objects.requireNonNull(register)).register()));
    }

    void pushLocalPair(int local) {
        code.visitVarInsn(ALOAD, local);
        code.visitVarInsn(LLOAD, local + 1);
    }

    void storeLocalPair(int local) {
        code.visitVarInsn(LSTORE, local + 1);
        code.visitVarInsn(ASTORE, local);
    }

    /** Calls a method whose arguments have been pushed. Goes to the exit if its result is pending, and else stores it. */
    void tryHelper(Class<?> owner, String method, Instruction instruction) {
        out.call(owner, method);
        code.visitVarInsn(ASTORE, RESULT);
        storeResult(instruction);
    }

    void storeResult(Instruction instruction) {
        code.visitVarInsn(ALOAD, RESULT);
        pushConstant(PENDING);
        code.visitJumpInsn(IF_ACMPEQ, exit());
        if (instruction.target() != null) {
            code.visitVarInsn(ALOAD, RESULT);
            storeReturned(instruction.target());
        }
    }

    /** Stores the unboxed value that a method has just returned. */
    void storeReturned(Operand target) {
        code.visitVarInsn(ALOAD, STATE);
        out.field(GETFIELD, LuaState.class, "number", long.class);
        storeLocalPair(localOf(target));
    }
}
