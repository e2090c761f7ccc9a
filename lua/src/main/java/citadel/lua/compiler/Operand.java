package citadel.lua.compiler;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** What an instruction reads or writes. */
public sealed interface Operand {
    /** What the script called this value, or null if it has no name. */
    default @Nullable Origin origin() {
        return null;
    }

    /** Whether this stands for any number of values, as the results of a call and {@code ...} do. */
    default boolean isList() {
        return false;
    }

    /** What the script calls a value, such as {@code global 'foo'}. */
    record Origin(String kind, String name) {
        @Override
        public String toString() {
            return kind + " '" + name + "'";
        }
    }

    sealed interface Register extends Operand permits Temporary, Variable {
        int register();
    }

    /** An intermediate result. */
    record Temporary(int register, @Nullable Origin origin, boolean isList) implements Register {}

    /** A variable of an enclosing function. */
    record Upvalue(int index, String name) implements Operand {
        @Override
        public Origin origin() {
            return new Origin("upvalue", name);
        }
    }

    sealed interface Constant extends Operand permits Literal, IntegerLiteral, FloatLiteral, TableLiteral {}

    /** Nil, a Boolean or a string. */
    record Literal(LuaValue value) implements Constant {
        static final Literal NIL = new Literal(LuaValue.NIL);

        /** The text of a string, or null for any other value. */
        public @Nullable String text() {
            return value instanceof LuaString string
                    ? new String(string.m_bytes, string.m_offset, string.m_length, ISO_8859_1)
                    : null;
        }

        @Override
        public @Nullable Origin origin() {
            String text = text();
            return text == null ? null : new Origin("constant", text);
        }
    }

    record IntegerLiteral(long value) implements Constant {}

    record FloatLiteral(double value) implements Constant {}
}
