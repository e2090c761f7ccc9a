package citadel.lua.vm;

import static citadel.lua.vm.SegmentWriter.RESULT;
import static citadel.lua.vm.SegmentWriter.SLOT;
import static citadel.lua.vm.SegmentWriter.STATE;
import static org.luaj.vm2.LuaValue.NIL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.L2I;

import citadel.lua.compiler.Instruction;
import citadel.lua.compiler.Operand;
import citadel.lua.compiler.Operand.Literal;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes the JVM code that reads or writes {@code t[k]}, through {@link TableAccess}. */
final class IndexWriter {
    private final SegmentWriter segment;
    private final ClassAssembler out;
    private final MethodVisitor code;

    IndexWriter(SegmentWriter segment) {
        this.segment = segment;
        out = segment.out;
        code = segment.code;
    }

    void get(int pc, Instruction instruction) {
        Field field = fieldOf(instruction.input(1));
        Label general = new Label();
        pushSimpleCase(instruction, field);
        out.call(TableAccess.class, field == null ? "itemAt" : "fieldAt");
        code.visitInsn(DUP);
        code.visitVarInsn(ASTORE, RESULT);
        jumpIfNil(general);
        code.visitVarInsn(ALOAD, RESULT);
        pushTableAndSlot(instruction.input(0));
        out.call(field == null ? Table.class : HashPart.class, field == null ? "itemNumber" : "entryNumber");
        segment.storeLocalPair(segment.localOf(instruction.target()));
        code.visitJumpInsn(GOTO, segment.label(pc + 1));

        segment.mark(general);
        code.visitVarInsn(ALOAD, STATE);
        pushTableAndKey(instruction, field);
        segment.tryHelper(TableAccess.class, field == null ? "get" : "getField", instruction);
    }

    void set(int pc, Instruction instruction) {
        Field field = fieldOf(instruction.input(1));
        Operand value = instruction.input(2);
        Label general = new Label();
        pushSimpleCase(instruction, field);
        if (field == null) {
            out.call(TableAccess.class, "itemAt");
            jumpIfNil(general);
            segment.pushValue(value);
            jumpIfNil(general);
        } else {
            out.call(TableAccess.class, "isWritable");
            code.visitJumpInsn(IFEQ, general);
        }
        pushTableAndSlot(instruction.input(0));
        segment.push(value);
        out.call(field == null ? Table.class : HashPart.class, field == null ? "setItem" : "setEntry");
        code.visitJumpInsn(GOTO, segment.label(pc + 1));

        segment.mark(general);
        code.visitVarInsn(ALOAD, STATE);
        pushTableAndKey(instruction, field);
        segment.push(value);
        segment.tryHelper(TableAccess.class, field == null ? "set" : "setField", instruction);
    }

    private static @Nullable Field fieldOf(Operand key) {
        return key instanceof Literal literal && literal.value() instanceof LuaString name ? new Field(name) : null;
    }

    private void pushTableAndKey(Instruction instruction, @Nullable Field field) {
        segment.pushValue(instruction.input(0));
        if (field == null) {
            segment.push(instruction.input(1));
        } else {
            out.pushObject(field, Field.class);
        }
    }

    /** Pushes the arguments of the simple case, and leaves the entry or the index that it is about in the slot. */
    private void pushSimpleCase(Instruction instruction, @Nullable Field field) {
        segment.pushValue(instruction.input(0));
        if (field == null) {
            segment.push(instruction.input(1));
            code.visitInsn(DUP2);
            code.visitInsn(L2I);
            code.visitInsn(ICONST_1);
            code.visitInsn(ISUB);
        } else {
            segment.pushConstant(field.key);
            out.pushObject(field, Field.class);
            out.field(GETFIELD, Field.class, "hint", int.class);
            code.visitInsn(DUP);
        }
        code.visitVarInsn(ISTORE, SLOT);
    }

    private void pushTableAndSlot(Operand table) {
        segment.pushValue(table);
        out.type(CHECKCAST, Table.class);
        code.visitVarInsn(ILOAD, SLOT);
    }

    private void jumpIfNil(Label destination) {
        segment.pushConstant(NIL);
        code.visitJumpInsn(IF_ACMPEQ, destination);
    }
}
