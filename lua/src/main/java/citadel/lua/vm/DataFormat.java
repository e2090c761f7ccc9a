package citadel.lua.vm;

import citadel.io.Bom;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** The formats of static data. */
public enum DataFormat {
    JSON,
    CSV;

    /** Makes a fresh table of a file's bytes, within the deadline and the memory of the call that {@code args} are of. */
    public LuaValue decode(byte[] bytes, String path, Args args) {
        CallLimiter limiter = args.state.limiter;
        limiter.reserve(bytes.length);
        String invalid = "invalid " + this + " static data: " + path + ": ";
        String unfit = "static data schema invalid: " + path + ": ";
        String text = Strings.decode(LuaString.valueUsing(bytes));
        if (text == null || text.indexOf('\0') >= 0) {
            throw new ScriptError(invalid + "the text is not UTF-8; save it as UTF-8");
        }
        String content = Bom.strip(text);
        if (this == CSV) {
            return CsvDecoder.decode(content, invalid, unfit, limiter);
        }
        LuaValue value = JsonDecoder.decode(content, invalid, limiter);
        if (!value.istable()) {
            throw new ScriptError(unfit + "the root must be an object or an array");
        }
        return value;
    }
}
