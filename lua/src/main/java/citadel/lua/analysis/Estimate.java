package citadel.lua.analysis;

import citadel.lua.compiler.Prototype;
import citadel.lua.vm.ClosureView;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** One thing that a value may be when the hook runs. */
sealed interface Estimate {
    /** Whether the value is certain to be neither nil nor false. */
    default boolean isTrue() {
        return true;
    }

    default boolean isFalse() {
        return false;
    }

    enum Simple implements Estimate {
        UNKNOWN,
        /** Anything but nil and false. */
        TRUE,
        FALSE,
        NIL,
        /** The id of the client that the hook is about. */
        SENDER,
        /** The id of the room that the hook runs in, or the name of its type. */
        ROOM_ID,
        LOBBY_CONTEXT,
        ROOM_CONTEXT;

        @Override
        public boolean isTrue() {
            return this == TRUE || this == ROOM_ID || this == LOBBY_CONTEXT || this == ROOM_CONTEXT;
        }

        @Override
        public boolean isFalse() {
            return this == FALSE || this == NIL;
        }
    }

    record Text(LuaString string) implements Estimate {}

    /** A function that exists already. */
    record RealFunction(LuaValue function) implements Estimate {}

    /** A function that is written in Lua. It is compared by identity, since its parts are slow to compare. */
    final class Routine implements Estimate {
        final Prototype prototype;
        final String file;
        final List<Estimates> upvalues;

        Routine(Prototype prototype, String file, List<Estimates> upvalues) {
            this.prototype = prototype;
            this.file = file;
            this.upvalues = upvalues;
        }
    }

    /** Stands for an upvalue that exists already, and so outlives the hook. It is never in a register. */
    record Lasting(ClosureView.Captured variable) implements Estimate {}

    /** The results of a call, or {@code ...}. */
    record Several(List<Estimates> values) implements Estimate {}

    /**
     * What a lasting variable holds, or a field of that.
     *
     * @param table the real table, or else the {@link Slot} in which a table may be by then
     * @param parent the table that it was taken from, or null for an upvalue
     * @param label the name of the upvalue or the field, or null for a key that is computed
     */
    record Stored(
            Object table, @Nullable Stored parent, @Nullable String label, boolean isTrue) implements Estimate {
        int depth() {
            return parent == null ? 1 : parent.depth() + 1;
        }

        /** As the script spells it, up to the first computed key. */
        String name() {
            String name = "";
            for (Stored part = this; part != null; part = part.parent) {
                if (part.label == null) {
                    name = "";
                } else if (!part.label.equals("_ENV")) {
                    name = name.isEmpty() ? part.label : part.label + "." + name;
                }
            }
            return name.isEmpty() ? "_G" : name;
        }
    }
}
