package citadel.lua.vm;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Gives equal short strings of all scripts one object, so that a table can find a constant key by identity. */
final class Names {
    private static final Map<LuaString, WeakReference<LuaString>> KNOWN = new WeakHashMap<>();

    private Names() {}

    /** Safe on any thread. Anything but a short string is given back as it is. */
    static synchronized LuaValue intern(LuaValue value) {
        if (!(value instanceof LuaString name) || name.m_length >= Table.SHORT_STRING) {
            return value;
        }
        WeakReference<LuaString> reference = KNOWN.get(name);
        LuaString known = reference == null ? null : reference.get();
        if (known == null) {
            KNOWN.put(name, new WeakReference<>(name));
        }
        return known == null ? name : known;
    }
}
