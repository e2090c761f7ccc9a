package citadel.lua.vm;

import java.time.LocalDate;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code os} table, which has only the clocks. Local time is UTC, so that every machine gives the same results. */
final class OsLibrary {
    private static final LuaString DEFAULT_FORMAT = Lua.string("%c");

    static final Library LIBRARY = new Library("os")
            .with("clock", args -> Lua.number((args.state.host.nanoTime() - args.state.startNanos) / 1e9))
            .with("date", OsLibrary::date)
            .with("difftime", args -> Lua.number((double) args.integer(1) - (double) args.integer(2)))
            .with("time", OsLibrary::time);

    private OsLibrary() {}

    private static long now(Args args) {
        return args.state.host.now().getEpochSecond();
    }

    private static LuaValue date(Args args) {
        LuaString format = args.has(1) ? args.scannedString(1) : DEFAULT_FORMAT;
        UtcTime time = UtcTime.of(args.has(2) ? args.integer(2) : now(args));
        if (time == null) {
            throw new ScriptError("date result cannot be represented in this installation");
        }
        int length = format.m_length;
        int start = length > 0 && format.luaByte(0) == '!' ? 1 : 0;
        if (length == start + 2 && format.luaByte(start) == '*' && format.luaByte(start + 1) == 't') {
            LuaTable fields = Lua.table();
            setFields(args, fields, time);
            return fields;
        }
        Bytes text = new Bytes(args.state.limiter);
        for (int i = start; i < length; i++) {
            if (format.luaByte(i) != '%') {
                text.add(format.luaByte(i));
                continue;
            }
            int percent = i++;
            int letter = i < length ? format.luaByte(i) : 0;
            // The modifiers ask for a locale's other era or digits, and the C locale has none.
            if (letter == 'E' || letter == 'O') {
                String modifiable = letter == 'E' ? "cCxXyY" : "deHImMSuUVwWy";
                letter = ++i < length && modifiable.indexOf(format.luaByte(i)) >= 0 ? format.luaByte(i) : 0;
            }
            String converted = letter == 'Z' ? (start == 0 ? "UTC" : "GMT") : time.convert((char) letter);
            if (converted == null) {
                throw args.error(
                        1, "invalid conversion specifier '" + Lua.text(format.substring(percent, length)) + "'");
            }
            args.state.limiter.work(converted.length());
            text.add(converted);
        }
        return text.toLua();
    }

    private static LuaValue time(Args args) {
        if (!args.has(1)) {
            return Lua.integer(now(args));
        }
        LuaTable fields = args.table(1);
        long year = field(args, "year", -1, UtcTime.YEAR_BASE);
        long months = 12 * year + field(args, "month", -1, 1) - 1;
        long day = field(args, "day", -1, 0);
        long hour = field(args, "hour", 12, 0);
        long minute = field(args, "min", 0, 0);
        long second = field(args, "sec", 0, 0);
        long seconds = ((UtcTime.firstDayOf(months) + day - 1) * 24 + hour) * 3600 + minute * 60 + second;
        UtcTime time = UtcTime.of(seconds);
        if (time == null) {
            throw new ScriptError("time result cannot be represented in this installation");
        }
        setFields(args, fields, time);
        return Lua.integer(seconds);
    }

    /**
     * @param fallback negative if the field is required
     * @param base what C subtracts from the field, after which it must fit in an {@code int}
     */
    private static long field(Args args, String name, int fallback, int base) {
        LuaValue given = args.state.operators.index(args.get(1), Lua.string(name));
        if (given.isnil()) {
            if (fallback < 0) {
                throw new ScriptError("field '" + name + "' missing in date table");
            }
            return fallback;
        }
        LuaValue number = args.state.operators.toNumber(given);
        if (!Lua.isInteger(number)) {
            throw new ScriptError("field '" + name + "' is not an integer");
        }
        long value = number.tolong();
        if (value < (long) Integer.MIN_VALUE + base || value > (long) Integer.MAX_VALUE + base) {
            throw new ScriptError("field '" + name + "' is out-of-bound");
        }
        return value;
    }

    private static void setFields(Args args, LuaTable table, UtcTime time) {
        LocalDate date = time.inCycle().toLocalDate();
        set(args, table, "year", Lua.integer(time.year()));
        set(args, table, "month", Lua.integer(date.getMonthValue()));
        set(args, table, "day", Lua.integer(date.getDayOfMonth()));
        set(args, table, "hour", Lua.integer(time.inCycle().getHour()));
        set(args, table, "min", Lua.integer(time.inCycle().getMinute()));
        set(args, table, "sec", Lua.integer(time.inCycle().getSecond()));
        set(args, table, "yday", Lua.integer(date.getDayOfYear()));
        set(args, table, "wday", Lua.integer(time.daysSinceSunday() + 1L));
        set(args, table, "isdst", LuaValue.FALSE);
    }

    private static void set(Args args, LuaTable table, String name, LuaValue value) {
        args.state.operators.assign(table, Lua.string(name), value);
    }
}
