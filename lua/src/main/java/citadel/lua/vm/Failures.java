package citadel.lua.vm;

import citadel.lua.compiler.Operand.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Turns whatever ended a call into an {@link Outcome.Failed}, and ends the calls that it left on the stack. */
final class Failures {
    /** Stands in a traceback where a Java function's position would be. */
    static final String HOST = "[host]";

    private static final int MAX_MESSAGE_CHARS = 4000;
    private static final int INNERMOST_SHOWN = 12;
    private static final int OUTERMOST_SHOWN = 8;
    private static final Pattern POSITION = Pattern.compile("(\\[string \".*\"]|[^:'\\n]+):\\d+: ");

    private Failures() {}

    static Outcome.Failed describe(Throwable thrown, LuaState state) {
        state.stack.recover();
        List<CallFrame> frames = frames(state.stack.current);
        String position = frames.stream()
                .filter(LuaFrame.class::isInstance)
                .findFirst()
                .map(CallFrame::position)
                .orElse("");
        List<String> traceback = traceback(frames);
        List<LuaValue> toClose = CoroutineSwitch.abandonAll(state.stack);
        Outcome.Kind kind;
        String text;
        if (thrown instanceof ScriptError error) {
            LuaValue value;
            try {
                value = Objects.requireNonNull(ProtectedFrame.closeAll(state, toClose, error.value));
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError whileClosing) {
                return describe(whileClosing, state);
            }
            kind = error.kind;
            text = errorText(value, state);
            position = value instanceof LuaString && POSITION.matcher(text).lookingAt() ? "" : position;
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
        return new Outcome.Failed(kind, position + text, traceback, kind == Outcome.Kind.HOST_FAULT ? thrown : null);
    }

    /** A table that is thrown as an error is described by its {@code __tostring}, or else by its content. */
    private static String errorText(LuaValue value, LuaState state) {
        if (!(value instanceof Table table)) {
            return Lua.text(value);
        }
        try {
            return Lua.text(
                    Metamethod.TOSTRING.isIn(table)
                            ? state.operators.toText(table)
                            : JsonEncoder.encode(table, state.limiter));
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError unprintable) {
            state.stack.recover();
            CoroutineSwitch.abandonAll(state.stack);
            return "(error object is a table value)";
        }
    }

    /** The frames of functions in a coroutine and in those that resumed it, the innermost first. */
    static List<CallFrame> frames(Coroutine innermost) {
        List<CallFrame> frames = new ArrayList<>();
        for (Coroutine coroutine = innermost; coroutine != null; coroutine = coroutine.resumer) {
            for (CallFrame frame = coroutine.top; frame != null; frame = frame.caller) {
                if (frame instanceof LuaFrame || frame instanceof JavaFrame) {
                    frames.add(frame);
                }
            }
        }
        return frames;
    }

    static List<String> traceback(List<CallFrame> frames) {
        List<String> lines = new ArrayList<>();
        int count = frames.size();
        for (int level = 0; level < count; level++) {
            if (level == INNERMOST_SHOWN && count > INNERMOST_SHOWN + OUTERMOST_SHOWN + 1) {
                lines.add("... (" + (count - INNERMOST_SHOWN - OUTERMOST_SHOWN) + " more calls)");
                level = count - OUTERMOST_SHOWN;
            }
            lines.add(
                    frames.get(level) instanceof LuaFrame frame
                            ? frame.position() + "in " + functionName(frame)
                            : HOST + ": in function '" + ((JavaFrame) frames.get(level)).args.functionName() + "'");
        }
        return List.copyOf(lines);
    }

    private static String functionName(LuaFrame frame) {
        int defined = frame.closure.code.prototype.line();
        if (defined == 0) {
            return "main chunk";
        }
        // After a tail call, the caller's instruction names a function that is no longer there.
        Origin name =
                frame.caller instanceof LuaFrame caller && caller.isCalling(frame.closure) ? caller.callee() : null;
        return name == null ? "the function at line " + defined : name.toString();
    }
}
