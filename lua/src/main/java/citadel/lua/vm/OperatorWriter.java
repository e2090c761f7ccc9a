package citadel.lua.vm;

import static citadel.lua.vm.Values.isTrue;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DDIV;
import static org.objectweb.asm.Opcodes.DMUL;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.DSUB;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LXOR;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Op;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Constant;
import citadel.lua.compiler.Operand.FloatLiteral;
import citadel.lua.compiler.Operand.IntegerLiteral;
import citadel.lua.compiler.Operand.Literal;
import citadel.lua.compiler.Operand.Temporary;
import java.util.List;
import java.util.Objects;
import org.luaj.vm2.LuaValue;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Writes the JVM code of arithmetic and comparisons. The tests of type are in the generated code and not in a helper, so
 * the JVM learns which types occur at each place and leaves out the rest.
 */
final class OperatorWriter {
    private final SegmentWriter segment;
    private final ClassAssembler out;
    private final MethodVisitor code;

    OperatorWriter(SegmentWriter segment) {
        this.segment = segment;
        out = segment.out;
        code = segment.code;
    }

    void arithmetic(int pc, Instruction instruction) {
        Op op = instruction.op();
        int target = segment.localOf(instruction.target());
        List<Operand> inputs = instruction.inputs().subList(0, op == Op.UNM || op == Op.BNOT ? 1 : 2);
        Label notIntegers = Arithmetic.isBitwise(op) ? segment.exit() : new Label();
        if (op != Op.DIV && op != Op.POW) {
            requireIntegers(inputs, notIntegers);
            if (op == Op.MOD || op == Op.IDIV) {
                segment.pushNumber(inputs.get(1));
                code.visitInsn(LCONST_0);
                code.visitInsn(LCMP);
                code.visitJumpInsn(IFEQ, segment.exit());
            }
            inputs.forEach(segment::pushNumber);
            onIntegers(op);
            storeNumber(target, Unboxed.INTEGER);
            if (Arithmetic.isBitwise(op)) {
                return;
            }
            code.visitJumpInsn(GOTO, segment.label(pc + 1));
            segment.mark(notIntegers);
        }
        pushDoubles(inputs);
        onFloats(op);
        out.call(Double.class, "doubleToRawLongBits");
        storeNumber(target, Unboxed.FLOAT);
    }

    private void onIntegers(Op op) {
        switch (op) {
            case ADD -> code.visitInsn(LADD);
            case SUB -> code.visitInsn(LSUB);
            case MUL -> code.visitInsn(LMUL);
            case UNM -> code.visitInsn(LNEG);
            case BAND -> code.visitInsn(LAND);
            case BOR -> code.visitInsn(LOR);
            case BXOR -> code.visitInsn(LXOR);
            case MOD -> out.call(Arithmetic.class, "moduloIntegers");
            case IDIV -> out.call(Arithmetic.class, "floorDivideIntegers");
            case SHL -> out.call(Arithmetic.class, "shiftLeft");
            case SHR -> out.call(Arithmetic.class, "shiftRight");
            default -> out.call(Arithmetic.class, "complement");
        }
    }

    private void onFloats(Op op) {
        switch (op) {
            case ADD -> code.visitInsn(DADD);
            case SUB -> code.visitInsn(DSUB);
            case MUL -> code.visitInsn(DMUL);
            case DIV -> code.visitInsn(DDIV);
            case UNM -> code.visitInsn(DNEG);
            case MOD -> out.call(Arithmetic.class, "moduloFloats");
            case IDIV -> out.call(Arithmetic.class, "floorDivideFloats");
            default -> out.call(Arithmetic.class, "power");
        }
    }

    /** Compares with nil or a Boolean, which only identity decides. Returns false if neither input is one. */
    boolean compareIdentity(int pc, Instruction instruction) {
        if (instruction.inputs().stream().noneMatch(input -> input instanceof Literal known && known.text() == null)) {
            return false;
        }
        instruction.inputs().forEach(segment::pushValue);
        branch(pc, instruction, IF_ACMPEQ);
        return true;
    }

    /** Compares two integers. For any other values the code goes on after this. */
    void compareIntegers(int pc, Instruction instruction) {
        Label notIntegers = new Label();
        requireIntegers(instruction.inputs(), notIntegers);
        instruction.inputs().forEach(segment::pushNumber);
        code.visitInsn(LCMP);
        branch(pc, instruction, instruction.op() == Op.EQ ? IFEQ : instruction.op() == Op.LT ? IFLT : IFLE);
        segment.mark(notIntegers);
    }

    private void branch(int pc, Instruction comparison, int jumpIfTrue) {
        Label isTrue = new Label();
        code.visitJumpInsn(jumpIfTrue, isTrue);
        conclude(pc, comparison, false);
        segment.mark(isTrue);
        conclude(pc, comparison, true);
    }

    /** Stores a known result, and skips the negations and the jumps that follow from it. */
    private void conclude(int pc, Instruction comparison, boolean result) {
        List<Instruction> all = segment.function.prototype.code();
        int register = ((Temporary) Objects.requireNonNull(comparison.target())).register();
        boolean truth = result;
        int next = pc + 1;
        while (true) {
            Instruction user = all.get(next);
            boolean tests = user.op() == Op.JUMP_IF || user.op() == Op.JUMP_UNLESS;
            if (!(tests || user.op() == Op.NOT)
                    || !Segments.registersOf(user).allMatch(used -> used == register)
                    || !(user.input(0) instanceof Temporary)) {
                break;
            }
            next = tests && truth == (user.op() == Op.JUMP_IF) ? user.argument() : next + 1;
            truth = tests == truth;
        }
        segment.pushConstant(Values.of(truth));
        code.visitVarInsn(ASTORE, segment.localOf(comparison.target()));
        code.visitJumpInsn(GOTO, segment.label(next));
    }

    private void requireIntegers(List<Operand> inputs, Label otherwise) {
        for (Operand input : inputs) {
            if (!(input instanceof IntegerLiteral)) {
                segment.pushValue(input);
                segment.pushConstant(Unboxed.INTEGER);
                code.visitJumpInsn(IF_ACMPNE, otherwise);
            }
        }
    }

    private void pushDoubles(List<Operand> inputs) {
        for (Operand input : inputs) {
            if (!(input instanceof IntegerLiteral || input instanceof FloatLiteral)) {
                segment.pushValue(input);
                out.type(INSTANCEOF, Unboxed.NumberType.class);
                code.visitJumpInsn(IFEQ, segment.exit());
            }
        }
        for (Operand input : inputs) {
            if (input instanceof Constant constant) {
                code.visitLdcInsn(FunctionCode.valueOf(constant).todouble());
            } else {
                segment.push(input);
                out.call(Arithmetic.class, "toDouble");
            }
        }
    }

    private void storeNumber(int target, LuaValue type) {
        code.visitVarInsn(LSTORE, target + 1);
        segment.pushConstant(type);
        code.visitVarInsn(ASTORE, target);
    }
}
