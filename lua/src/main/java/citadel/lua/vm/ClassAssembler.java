package citadel.lua.vm;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes a class with one method, and loads it. The class is hidden and in this package, so it can call the machine's
 * helpers, and it is unloaded with its last instance.
 */
final class ClassAssembler {
    private static final String NAME = ClassAssembler.class.getPackageName().replace('.', '/') + "/Generated";

    private record Callee(int opcode, String owner, String descriptor) {}

    private static final Map<Map.Entry<Class<?>, String>, Callee> CALLEES = new ConcurrentHashMap<>();

    /** The body of the method. */
    final MethodVisitor code;

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final List<Object> constants = new ArrayList<>();
    private final List<Class<?>> constantTypes = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> constantIndices = new IdentityHashMap<>();

    /** Begins a class that implements that method of an interface. */
    ClassAssembler(Class<?> type, String method) {
        writer.visit(V17, ACC_FINAL, NAME, null, "java/lang/Object", new String[] {Type.getInternalName(type)});
        MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        code = writer.visitMethod(ACC_PUBLIC, method, callee(type, method).descriptor(), null, null);
    }

    /** Calls the only method of that name in that class. */
    void call(Class<?> owner, String method) {
        Callee callee = callee(owner, method);
        code.visitMethodInsn(callee.opcode(), callee.owner(), method, callee.descriptor(), owner.isInterface());
    }

    void field(int opcode, Class<?> owner, String name, Class<?> type) {
        code.visitFieldInsn(opcode, Type.getInternalName(owner), name, Type.getDescriptor(type));
    }

    void type(int opcode, Class<?> type) {
        code.visitTypeInsn(opcode, Type.getInternalName(type));
    }

    void pushInt(int value) {
        pushInt(code, value);
    }

    /** Pushes an object. It is kept in a static final field, which the JVM treats as a constant. */
    <T> void pushObject(T value, Class<T> type) {
        int index = constantIndices.computeIfAbsent(value, unused -> constants.size());
        if (index == constants.size()) {
            constants.add(value);
            constantTypes.add(type);
        }
        code.visitFieldInsn(GETSTATIC, NAME, "constant" + index, Type.getDescriptor(type));
    }

    byte[] toBytecode() {
        code.visitMaxs(0, 0);
        MethodVisitor initializer = writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
        initializer.visitMethodInsn(
                INVOKESTATIC,
                "java/lang/invoke/MethodHandles",
                "lookup",
                Type.getMethodDescriptor(Type.getType(MethodHandles.Lookup.class)),
                false);
        Callee data = callee(ClassAssembler.class, "constantsOf");
        initializer.visitMethodInsn(INVOKESTATIC, data.owner(), "constantsOf", data.descriptor(), false);
        for (int i = 0; i < constants.size(); i++) {
            Type type = Type.getType(constantTypes.get(i));
            writer.visitField(ACC_STATIC | ACC_FINAL, "constant" + i, type.getDescriptor(), null, null);
            initializer.visitInsn(DUP);
            pushInt(initializer, i);
            initializer.visitInsn(AALOAD);
            initializer.visitTypeInsn(CHECKCAST, type.getInternalName());
            initializer.visitFieldInsn(PUTSTATIC, NAME, "constant" + i, type.getDescriptor());
        }
        initializer.visitInsn(RETURN);
        initializer.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    Object instantiate(byte[] bytecode) {
        try {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(bytecode, constants.toArray(), true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException("the generated code cannot be loaded", e);
        }
    }

    /** A generated class calls this to fill its fields. */
    static Object[] constantsOf(MethodHandles.Lookup generated) throws IllegalAccessException {
        return MethodHandles.classData(generated, "_", Object[].class);
    }

    private static void pushInt(MethodVisitor method, int value) {
        if (value >= -1 && value <= 5) {
            method.visitInsn(ICONST_0 + value);
        } else if (value == (short) value) {
            method.visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
        } else {
            method.visitLdcInsn(value);
        }
    }

    private static Callee callee(Class<?> owner, String name) {
        return CALLEES.computeIfAbsent(Map.entry(owner, name), unused -> {
            Method method = Arrays.stream(owner.getDeclaredMethods())
                    .filter(each -> each.getName().equals(name) && !Modifier.isPrivate(each.getModifiers()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(owner + " declares no " + name));
            int opcode = Modifier.isStatic(method.getModifiers())
                    ? INVOKESTATIC
                    : owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
            return new Callee(opcode, Type.getInternalName(owner), Type.getMethodDescriptor(method));
        });
    }
}
