package citadel.lua.vm;

import static citadel.lua.vm.SegmentWriter.DEPTH;
import static citadel.lua.vm.SegmentWriter.RESULT;
import static citadel.lua.vm.SegmentWriter.SLOT;
import static citadel.lua.vm.SegmentWriter.STATE;
import static citadel.lua.vm.Unboxed.INTEGER;
import static org.luaj.vm2.LuaValue.NIL;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Op;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.TableLiteral;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.luaj.vm2.LuaValue;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Writes the JVM code of the instructions of one segment. It does only the common cases. For the others it goes to the
 * exit with its inputs unchanged, and {@link LuaFrame#start} does the instruction.
 */
final class InstructionWriter {
    private final SegmentWriter segment;
    private final ClassAssembler out;
    private final MethodVisitor code;
    private final OperatorWriter operators;
    private final IndexWriter indexing;

    InstructionWriter(SegmentWriter segment) {
        this.segment = segment;
        out = segment.out;
        code = segment.code;
        operators = new OperatorWriter(segment);
        indexing = new IndexWriter(segment);
    }

    void write(int pc) {
        Instruction instruction = segment.function.prototype.code().get(pc);
        switch (instruction.op()) {
            case NOP -> {}
            case MOVE -> move(instruction);
            case DECLARE -> declare(instruction.input(0));
            case NOT -> {
                segment.pushValue(instruction.input(0));
                out.call(Comparisons.class, "not");
                code.visitVarInsn(ASTORE, segment.localOf(instruction.target()));
            }
            case NEW_TABLE -> {
                out.pushObject(segment.function.templateOf((TableLiteral) instruction.input(0)), TableTemplate.class);
                code.visitVarInsn(ALOAD, STATE);
                out.call(TableTemplate.class, "create");
                code.visitVarInsn(ASTORE, segment.localOf(instruction.target()));
            }
            case SET_ITEMS -> {
                code.visitVarInsn(ALOAD, STATE);
                segment.pushValue(instruction.input(0));
                segment.push(instruction.input(1));
                out.pushInt(instruction.argument());
                out.call(TableAccess.class, "setItems");
            }
            case CLOSURE -> closure(instruction);
            case PICK -> pick(pc, instruction);
            case RETURN -> returnValues(instruction.inputs());
            case JUMP -> code.visitJumpInsn(GOTO, segment.label(instruction.argument()));
            case JUMP_IF -> jumpOnTruth(instruction.input(0), IFNE, segment.label(instruction.argument()));
            case JUMP_UNLESS -> jumpOnTruth(instruction.input(0), IFEQ, segment.label(instruction.argument()));
            case FOR_ENTER -> {
                instruction.inputs().forEach(segment::push);
                out.call(Loops.class, "enters");
                code.visitJumpInsn(IFEQ, segment.label(instruction.argument()));
            }
            case FOR_STEP -> forStep(pc, instruction);
            case NEXT -> next(pc, instruction);
            default -> {
                segment.beginFallible(pc);
                writeWithExit(pc, instruction);
            }
        }
    }

    private void writeWithExit(int pc, Instruction instruction) {
        switch (instruction.op()) {
            case GET -> indexing.get(pc, instruction);
            case SET -> indexing.set(pc, instruction);
            case CALL, TAIL_CALL -> call(instruction);
            case EQ, LT, LE -> compare(pc, instruction);
            case TO_CLOSE, CLOSE -> jumpOnTruth(instruction.input(0), IFNE, segment.exit());
            case LEN -> {
                code.visitVarInsn(ALOAD, STATE);
                segment.pushValue(instruction.input(0));
                segment.tryHelper(TableAccess.class, "length", instruction);
            }
            case CONCAT -> {
                code.visitVarInsn(ALOAD, STATE);
                pushBoxed(instruction.inputs());
                segment.tryHelper(Concatenation.class, "joinSmall", instruction);
            }
            case POLL -> {
                code.visitVarInsn(ALOAD, STATE);
                if (pc == 0) {
                    code.visitVarInsn(ILOAD, DEPTH);
                }
                out.call(Dispatch.class, pc == 0 ? "mustPauseAtEntry" : "mustPause");
                code.visitJumpInsn(IFNE, segment.exit());
            }
            case FOR_CHECK -> {
                segment.pushValue(instruction.input(0));
                segment.pushValue(instruction.input(1));
                segment.push(instruction.input(2));
                out.call(Loops.class, "isChecked");
                code.visitJumpInsn(IFEQ, segment.exit());
            }
            default -> operators.arithmetic(pc, instruction);
        }
    }

    private void jumpOnTruth(Operand value, int opcode, Label destination) {
        segment.pushValue(value);
        out.call(Values.class, "isTrue");
        code.visitJumpInsn(opcode, destination);
    }

    private void move(Instruction instruction) {
        Operand target = Objects.requireNonNull(instruction.target());
        if (SegmentWriter.isInCell(target)) {
            segment.pushCell(target);
            segment.push(instruction.input(0));
            out.call(Cell.class, "store");
        } else {
            segment.push(instruction.input(0));
            segment.storeLocalPair(segment.localOf(target));
        }
    }

    private void declare(Operand variable) {
        if (SegmentWriter.isInCell(variable)) {
            segment.pushLocalPair(segment.localOf(variable));
            out.call(Cell.class, "create");
            code.visitVarInsn(ASTORE, segment.localOf(variable));
        }
    }

    private void compare(int pc, Instruction instruction) {
        if (instruction.op() == Op.EQ && operators.compareIdentity(pc, instruction)) {
            return;
        }
        operators.compareIntegers(pc, instruction);
        code.visitVarInsn(ALOAD, STATE);
        instruction.inputs().forEach(segment::push);
        String helper = instruction.op() == Op.EQ ? "equal" : instruction.op() == Op.LT ? "less" : "lessOrEqual";
        segment.tryHelper(Comparisons.class, helper, instruction);
    }

    private void closure(Instruction instruction) {
        code.visitVarInsn(ALOAD, STATE);
        out.pushObject(segment.function.functions.get(instruction.argument()), FunctionCode.class);
        pushArray(Cell.class, instruction.inputs(), segment::pushCell);
        out.call(Closure.class, "create");
        code.visitVarInsn(ASTORE, segment.localOf(instruction.target()));
    }

    private void call(Instruction instruction) {
        Operand function = instruction.input(0);
        List<Operand> arguments =
                instruction.inputs().subList(1, instruction.inputs().size());
        Operand last = instruction.input(arguments.size());
        segment.pushValue(function);
        if (last.isList()) {
            segment.pushValue(last);
        }
        out.call(Dispatch.class, last.isList() ? "codeForList" : "codeOf");
        code.visitVarInsn(ALOAD, STATE);
        segment.pushValue(function);
        code.visitVarInsn(ILOAD, DEPTH);
        code.visitInsn(ICONST_1);
        code.visitInsn(IADD);
        out.pushInt(arguments.size());
        for (int i = 0; i < Code.DIRECT_ARGUMENTS; i++) {
            segment.push(i < arguments.size() ? arguments.get(i) : new Literal(NIL));
        }
        pushBoxed(arguments.subList(Math.min(Code.DIRECT_ARGUMENTS, arguments.size()), arguments.size()));
        out.call(Code.class, "call");
        code.visitVarInsn(ASTORE, RESULT);
        if (instruction.op() == Op.TAIL_CALL) {
            code.visitVarInsn(ALOAD, RESULT);
            segment.pushValue(function);
            out.call(Dispatch.class, "needsCaller");
            code.visitJumpInsn(IFNE, segment.exit());
            code.visitVarInsn(ALOAD, RESULT);
            code.visitInsn(ARETURN);
        } else {
            segment.storeResult(instruction);
        }
    }

    private void pick(int pc, Instruction instruction) {
        Operand list = instruction.input(0);
        int target = segment.localOf(instruction.target());
        if (instruction.argument() == 0) {
            Label isTuple = new Label();
            segment.pushValue(list);
            out.type(INSTANCEOF, Tuple.class);
            code.visitJumpInsn(IFNE, isTuple);
            segment.push(list);
            segment.storeLocalPair(target);
            code.visitJumpInsn(GOTO, segment.label(pc + 1));
            segment.mark(isTuple);
        }
        segment.pushValue(list);
        out.pushInt(instruction.argument());
        out.call(Tuple.class, "pick");
        segment.unbox();
        segment.storeLocalPair(target);
    }

    private void returnValues(List<Operand> values) {
        if (values.isEmpty()) {
            segment.pushConstant(Tuple.EMPTY);
        } else if (values.size() == 1) {
            code.visitVarInsn(ALOAD, STATE);
            segment.push(values.get(0));
            out.call(Unboxed.class, "result");
        } else {
            code.visitVarInsn(ALOAD, STATE);
            pushBoxed(values);
            out.call(Tuple.class, "flatten");
        }
        code.visitInsn(ARETURN);
    }

    private void forStep(int pc, Instruction instruction) {
        Operand counter = instruction.input(0);
        Operand step = instruction.input(2);
        Label body = segment.label(instruction.argument());
        Label floats = new Label();
        segment.pushValue(counter);
        segment.pushConstant(INTEGER);
        code.visitJumpInsn(IF_ACMPNE, floats);
        instruction.inputs().forEach(segment::pushNumber);
        out.call(Loops.class, "integerContinues");
        code.visitJumpInsn(IFEQ, segment.label(pc + 1));
        segment.pushNumber(counter);
        segment.pushNumber(step);
        code.visitInsn(LADD);
        code.visitVarInsn(LSTORE, segment.localOf(counter) + 1);
        code.visitJumpInsn(GOTO, body);

        segment.mark(floats);
        segment.pushNumber(counter);
        segment.push(step);
        out.call(Loops.class, "floatStep");
        code.visitVarInsn(LSTORE, segment.localOf(counter) + 1);
        segment.pushNumber(counter);
        segment.push(instruction.input(1));
        segment.push(step);
        out.call(Loops.class, "floatContinues");
        code.visitJumpInsn(IFNE, body);
    }

    private void next(int pc, Instruction instruction) {
        Operand table = instruction.input(1);
        Operand position = instruction.input(3);
        code.visitVarInsn(ALOAD, STATE);
        segment.pushValue(instruction.input(0));
        segment.pushValue(table);
        segment.push(instruction.input(2));
        segment.pushNumber(position);
        out.call(Loops.class, "advance");
        code.visitVarInsn(ISTORE, SLOT);
        code.visitVarInsn(ILOAD, SLOT);
        out.pushInt(Loops.NEEDS_CALL);
        code.visitJumpInsn(IF_ICMPEQ, segment.label(pc + 1));
        code.visitVarInsn(ILOAD, SLOT);
        code.visitInsn(ICONST_1);
        code.visitInsn(IADD);
        code.visitInsn(I2L);
        code.visitVarInsn(LSTORE, segment.localOf(position) + 1);
        for (int i = 0; i < 2; i++) {
            code.visitVarInsn(ALOAD, STATE);
            segment.pushValue(table);
            code.visitVarInsn(ILOAD, SLOT);
            out.call(Loops.class, i == 0 ? "key" : "value");
            segment.storeReturned(instruction.input(4 + i));
        }
        code.visitJumpInsn(GOTO, segment.label(instruction.argument()));
    }

    /** Pushes an array of boxed values. */
    private void pushBoxed(List<Operand> values) {
        if (values.isEmpty()) {
            out.pushObject(Tuple.NO_VALUES, LuaValue[].class);
            return;
        }
        pushArray(LuaValue.class, values, value -> {
            segment.push(value);
            out.call(Unboxed.class, "box");
        });
    }

    private void pushArray(Class<?> type, List<Operand> operands, Consumer<Operand> pushElement) {
        out.pushInt(operands.size());
        out.type(ANEWARRAY, type);
        for (int i = 0; i < operands.size(); i++) {
            code.visitInsn(DUP);
            out.pushInt(i);
            pushElement.accept(operands.get(i));
            code.visitInsn(AASTORE);
        }
    }
}
