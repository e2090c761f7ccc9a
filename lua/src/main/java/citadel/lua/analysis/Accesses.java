package citadel.lua.analysis;

import citadel.lua.analysis.Estimate.RealFunction;
import citadel.lua.analysis.Estimate.Simple;
import citadel.lua.analysis.Estimate.Stored;
import citadel.lua.analysis.Estimate.Text;
import citadel.lua.vm.ClosureView;
import citadel.lua.vm.Lua;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The lasting places that one hook reads and writes. It also says what a read of one may give. */
final class Accesses {
    /** How many fields deep a variable is followed, and how many {@code __index} tables. */
    private static final int MAX_DEPTH = 8;
    /** A computed key may give any of a table's values. So many of them are looked at, and so many tables kept. */
    private static final int MAX_SAMPLED_VALUES = Estimates.MAX_SIZE;

    private static final int MAX_SAMPLED_TABLES = 4;
    private static final LuaString INDEX = Lua.string("__index");

    record Site(String file, int line) {
        @Override
        public String toString() {
            return file + ":" + line;
        }
    }

    /**
     * One assignment.
     *
     * @param path how the hook reached the slot
     * @param removesSender whether it is {@code t[ctx.sender] = nil}
     * @param truth what a condition would make of the value, or null if that is not certain
     */
    record Write(
            Slot slot,
            Stored path,
            Site site,
            boolean removesSender,
            @Nullable Boolean truth) {}

    final Set<Write> writes = new LinkedHashSet<>();
    /** The instruction that is being followed. */
    Site site = new Site("", 0);

    private final Map<Slot, Site> reads = new HashMap<>();
    private final Map<Object, Site> traversed = new HashMap<>();
    private final Map<Object, Site> readInDepth = new HashMap<>();
    /** The named slots that the hook sets before it reads them, so that what they held does not matter. */
    private final Set<Slot> overwritten = new HashSet<>();

    private final Map<Slot, Boolean> roomFlags;
    private final WorkLimit limit;

    /** @param roomFlags the truth of what a room puts in each of these slots when it starts */
    Accesses(Map<Slot, Boolean> roomFlags, WorkLimit limit) {
        this.roomFlags = roomFlags;
        this.limit = limit;
    }

    /** Where this hook reads what the write changes, or null if it does not. */
    @Nullable
    Site readOf(Write write) {
        if (overwritten.contains(write.slot())) {
            return null;
        }
        Site found = reads.getOrDefault(write.slot(), traversed.get(write.slot().owner()));
        for (Stored outer = write.path().parent(); found == null && outer != null; outer = outer.parent()) {
            found = readInDepth.get(outer.table());
        }
        return found;
    }

    Estimates readUpvalue(ClosureView.Captured variable, String name) {
        Slot slot = new Slot(variable.identity(), null);
        if (overwritten.contains(slot)) {
            return Estimates.UNKNOWN;
        }
        reads.putIfAbsent(slot, site);
        return Estimates.of(content(slot, variable.value(), null, name));
    }

    void writeUpvalue(ClosureView.Captured variable, String name, Estimates value) {
        write(new Slot(variable.identity(), null), null, name, false, value);
    }

    Estimates get(Estimates tables, Estimates keys) {
        limit.spend(tables.all().size() * keys.all().size());
        return tables.flatMap(table -> keys.flatMap(key -> get(table, fieldOf(key))));
    }

    void set(Estimates tables, Estimates keys, Estimates value) {
        limit.spend(tables.all().size() * keys.all().size());
        for (Stored table : stored(tables)) {
            for (Estimate key : keys.all()) {
                LuaString field = fieldOf(key);
                boolean removesSender = key == Simple.SENDER && value.all().contains(Simple.NIL);
                write(new Slot(table.table(), field), table, label(field), removesSender, value);
            }
        }
    }

    /** Reads every field, as {@code pairs} does, and gives their values. */
    Estimates traverse(Estimates tables) {
        stored(tables).forEach(table -> traversed.putIfAbsent(table.table(), site));
        return get(tables, Estimates.UNKNOWN);
    }

    /** Reads every field and all that they lead to, as {@code json.encode} does. */
    void readInDepth(Estimates tables) {
        stored(tables).forEach(table -> readInDepth.putIfAbsent(table.table(), site));
    }

    private void write(
            Slot slot, @Nullable Stored parent, @Nullable String label, boolean removesSender, Estimates value) {
        if (label != null && !reads.containsKey(slot)) {
            overwritten.add(slot);
        }
        boolean isTrue = value.all().stream().allMatch(Estimate::isTrue);
        Boolean truth = (isTrue || value.all().stream().allMatch(Estimate::isFalse)) ? isTrue : null;
        writes.add(new Write(slot, new Stored(slot, parent, label, false), site, removesSender, truth));
    }

    private Estimates get(Estimate from, @Nullable LuaString field) {
        if (from == Simple.LOBBY_CONTEXT || from == Simple.ROOM_CONTEXT) {
            return switch (field == null ? "" : Lua.text(field)) {
                case "sender", "user_id" -> Estimates.of(Simple.SENDER);
                case "room_id" -> from == Simple.ROOM_CONTEXT ? Estimates.ROOM_ID : Estimates.UNKNOWN;
                default -> Estimates.UNKNOWN;
            };
        }
        if (!(from instanceof Stored table) || table.depth() >= MAX_DEPTH) {
            return Estimates.UNKNOWN;
        }
        Slot slot = new Slot(table.table(), field);
        if (overwritten.contains(slot)) {
            return Estimates.UNKNOWN;
        }
        reads.putIfAbsent(slot, site);
        if (!(table.table() instanceof LuaTable real)) {
            return Estimates.of(content(slot, LuaValue.NIL, table, label(field)));
        }
        return field == null
                ? sample(slot, real, table)
                : Estimates.of(content(slot, lookUp(real, field), table, label(field)));
    }

    private Estimates sample(Slot slot, LuaTable real, Stored table) {
        List<Estimate> values = new ArrayList<>(List.of(new Stored(slot, table, null, false)));
        int tables = 0;
        Varargs field = real.next(LuaValue.NIL);
        for (int i = 1; i < MAX_SAMPLED_VALUES && !field.arg1().isnil(); i++) {
            LuaValue value = field.arg(2);
            if (value instanceof LuaFunction || (value instanceof LuaTable && tables++ < MAX_SAMPLED_TABLES)) {
                values.add(content(slot, value, table, null));
            }
            limit.spend(1);
            field = real.next(field.arg1());
        }
        return new Estimates(values);
    }

    /** Only tables and functions are taken to stay what they are. Any other value is likely to be a start value. */
    private Estimate content(Slot slot, LuaValue value, @Nullable Stored parent, @Nullable String label) {
        if (value instanceof LuaFunction) {
            return new RealFunction(value);
        }
        // A flag tells a room from the lobby only if the room's start turns it over.
        Boolean inRoom = roomFlags.get(slot);
        boolean turned = inRoom != null && inRoom != value.toboolean();
        if (turned && value.equals(LuaValue.TRUE)) {
            return Simple.FALSE;
        }
        return new Stored(value instanceof LuaTable ? value : slot, parent, label, turned && !value.toboolean());
    }

    private static LuaValue lookUp(LuaTable table, LuaString field) {
        LuaValue value = table.rawget(field);
        for (int i = 0; value.isnil() && i < MAX_DEPTH; i++) {
            if (!(table.getmetatable() instanceof LuaTable meta && meta.rawget(INDEX) instanceof LuaTable base)) {
                break;
            }
            table = base;
            value = table.rawget(field);
        }
        return value;
    }

    private static List<Stored> stored(Estimates values) {
        return values.all().stream()
                .filter(Stored.class::isInstance)
                .map(Stored.class::cast)
                .toList();
    }

    private static @Nullable LuaString fieldOf(Estimate key) {
        return key instanceof Text text ? text.string() : null;
    }

    private static @Nullable String label(@Nullable LuaString field) {
        return field == null ? null : Lua.text(field);
    }
}
