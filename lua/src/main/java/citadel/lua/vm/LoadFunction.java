package citadel.lua.vm;

import static citadel.lua.vm.Values.isNil;
import static citadel.lua.vm.Values.isTrue;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The global function {@code load}, for text only. */
final class LoadFunction {
    /** The longest name of a chunk that an error shows, in bytes. */
    private static final int MAX_NAME_BYTES = 59;

    private static final String OPENING = "[string \"";
    private static final String CLOSING = "\"]";
    private static final String CUT = "...";

    private LoadFunction() {}

    static Varargs load(Args args) {
        if (!args.state.stack.isComplete()) {
            return args.onStack(LoadFunction::load);
        }
        String mode = args.has(3) ? Lua.text(args.string(3)) : "bt";
        boolean isText = Strings.isStringOrNumber(args.get(1));
        LuaString name = args.has(2) ? args.string(2) : isText ? args.string(1) : Lua.string("=(load)");
        LuaString text;
        if (isText) {
            text = args.string(1);
        } else {
            args.function(1);
            LuaValue[] read = args.state.stack.callProtected(Library.function("load", LoadFunction::read), args.get(1));
            if (!isTrue(read[0])) {
                return varargsOf(NIL, read[1]);
            }
            text = (LuaString) read[1];
        }
        if (Strings.peek(text, 0) == '\033') {
            return varargsOf(NIL, Lua.string("attempt to load a binary chunk (only text can be loaded)"));
        }
        if (!mode.contains("t")) {
            return varargsOf(NIL, Lua.string("attempt to load a text chunk (mode is '" + mode + "')"));
        }
        if (text.m_length > ModuleFiles.MAX_SOURCE_BYTES) {
            return varargsOf(NIL, Lua.string("cannot load more than " + (ModuleFiles.MAX_SOURCE_BYTES >> 20) + " MiB"));
        }
        args.state.limiter.step(CallLimiter.HOST_CALL_STEPS + text.m_length);
        try {
            FunctionCode main = Source.compileText(text, shownName(name), args.state.limiter);
            return Closure.ofChunk(main, args.count() >= 4 ? args.get(4) : args.state.globals);
        } catch (LoadException e) {
            return varargsOf(NIL, Lua.string(e.getMessage()));
        }
    }

    /** Joins the pieces that a reader function gives. */
    private static Varargs read(Args args) {
        Bytes text = new Bytes(args.state.limiter);
        while (text.length() <= ModuleFiles.MAX_SOURCE_BYTES) {
            LuaValue piece = args.state.stack.call(args.get(1));
            if (isNil(piece) || (piece instanceof LuaString string && string.m_length == 0)) {
                break;
            }
            if (!Strings.isStringOrNumber(piece)) {
                throw new ScriptError("reader function must return a string");
            }
            text.add(Strings.display(piece));
        }
        return text.toLua();
    }

    /** A name that begins with = or @ is shown without that sign. Any other is taken for the source text. */
    private static String shownName(LuaString given) {
        int length = given.m_length;
        int kind = Strings.peek(given, 0);
        if (kind == '=' || (kind == '@' && length - 1 <= MAX_NAME_BYTES)) {
            return part(given, 1, Math.min(length, MAX_NAME_BYTES + 1));
        }
        if (kind == '@') {
            return CUT + part(given, length - MAX_NAME_BYTES + CUT.length(), length);
        }
        int room = MAX_NAME_BYTES - OPENING.length() - CUT.length() - CLOSING.length();
        int end = 0;
        while (end < Math.min(length, room) && given.luaByte(end) != '\n') {
            end++;
        }
        return OPENING + part(given, 0, end) + (end < length || length == room ? CUT : "") + CLOSING;
    }

    private static String part(LuaString string, int start, int end) {
        return Lua.text(string.substring(start, end));
    }
}
