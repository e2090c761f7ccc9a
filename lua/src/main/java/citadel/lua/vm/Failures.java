package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Turns whatever ended a call into an {@link Outcome.Failed}, while the frames are still as they were then. */
final class Failures {
    private static final int MAX_MESSAGE_CHARS = 4000;
    private static final int INNERMOST_SHOWN = 12;
    private static final int OUTERMOST_SHOWN = 8;

    private static final Pattern POSITION = Pattern.compile("[^:'\\n]+:\\d+: ");

    private Failures() {}

    static Outcome.Failed describe(Throwable thrown, LuaState state, CallStack.Mark mark) {
        String position = state.stack.innermostPosition();
        List<String> traceback = traceback(state.stack, mark.depth());
        Outcome.Kind kind;
        String text;
        if (thrown instanceof ScriptError error) {
            state.stack.unwind(mark);
            kind = error.kind;
            text = errorText(error.value, state);
        } else if (thrown instanceof Abort abort) {
            kind = abort.kind;
            text = abort.reason;
        } else if (thrown instanceof StackOverflowError) {
            kind = Outcome.Kind.STACK_OVERFLOW;
            text = "stack overflow";
        } else if (thrown instanceof OutOfMemoryError) {
            kind = Outcome.Kind.OUT_OF_MEMORY;
            text = "out of memory: the server's heap is full";
        } else {
            kind = Outcome.Kind.HOST_FAULT;
            text = "internal error in the server: " + thrown;
        }
        if (text.length() > MAX_MESSAGE_CHARS) {
            text = text.substring(0, MAX_MESSAGE_CHARS) + "...";
        }
        boolean positioned = thrown instanceof ScriptError error
                && error.value instanceof LuaString
                && POSITION.matcher(text).lookingAt();
        return new Outcome.Failed(
                kind, positioned ? text : position + text, traceback, kind == Outcome.Kind.HOST_FAULT ? thrown : null);
    }

    /** A table that is thrown as an error is described by its {@code __tostring}, or else by its content. */
    private static String errorText(LuaValue value, LuaState state) {
        if (!(value instanceof LuaTable)) {
            return Lua.text(value);
        }
        CallStack.Mark mark = state.stack.mark();
        try {
            return !isNil(state.operators.metamethod(value, Metamethod.TOSTRING))
                    ? Lua.text(state.operators.toText(value))
                    : Lua.text(JsonEncoder.encode(value, state.limiter));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError unprintable) {
            return "(error object is a table value)";
        } finally {
            state.stack.unwind(mark);
        }
    }

    private static List<String> traceback(CallStack stack, int floor) {
        List<String> lines = new ArrayList<>();
        int count = stack.depth - floor;
        for (int level = 0; level < count; level++) {
            if (level == INNERMOST_SHOWN && count > INNERMOST_SHOWN + OUTERMOST_SHOWN + 1) {
                lines.add("... (" + (count - INNERMOST_SHOWN - OUTERMOST_SHOWN) + " more calls)");
                level = count - OUTERMOST_SHOWN;
            }
            lines.add(line(stack, level));
        }
        return List.copyOf(lines);
    }

    private static String line(CallStack stack, int level) {
        CallFrame frame = stack.at(level);
        if (frame.function instanceof Builtin builtin) {
            return "[host]: in function '" + builtin.name() + "'";
        }
        int defined = frame.closure().prototype.linedefined;
        if (defined == 0) {
            return frame.position() + "in main chunk";
        }
        String name = frame.tailCalled || level + 1 == stack.depth ? null : VariableNames.callee(stack.at(level + 1));
        return frame.position() + (name == null ? "in the function at line " + defined : "in " + name);
    }
}
