package citadel.lua.vm;

import citadel.lua.compiler.Prototype;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** What a Lua function is made of, for code that examines it without running it. For its state's thread. */
public record ClosureView(Prototype prototype, String file, List<Captured> upvalues) {
    /**
     * A variable that the function has captured.
     *
     * @param identity the same object in all functions that share the variable
     */
    public record Captured(Object identity, LuaValue value) {}

    /** An identity that the functions made from one definition share, in all states. */
    public static Object codeOf(LuaValue function) {
        return function instanceof Closure closure ? closure.code : function;
    }

    /** Null for any value but a function that is written in Lua. */
    public static @Nullable ClosureView of(LuaValue value) {
        if (!(value instanceof Closure closure)) {
            return null;
        }
        List<Captured> upvalues = Arrays.stream(closure.upvalues)
                .map(cell -> new Captured(cell, Unboxed.box(cell.value, cell.number)))
                .toList();
        return new ClosureView(closure.code.prototype, closure.code.source.name, upvalues);
    }
}
