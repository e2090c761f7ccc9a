package citadel.lua.analysis;

import citadel.lua.analysis.Estimate.Lasting;
import citadel.lua.analysis.Estimate.RealFunction;
import citadel.lua.analysis.Estimate.Routine;
import citadel.lua.vm.ClosureView;
import citadel.lua.vm.Lua;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaValue;

/** Follows the calls of one hook: into Lua functions, once for each set of arguments, and through the library. */
final class CallTracer {
    private static final int MAX_DEPTH = 24;

    /** Stands for the iterator of {@code ipairs}, which reads no named fields. It is never called. */
    private static final Estimates NEXT_ITEM = iterator("next item");

    private static final Estimates NEXT = iterator("next");

    private record Invocation(Routine routine, List<Estimates> arguments) {}

    final Accesses accesses;
    final WorkLimit limit;

    private final Map<LuaValue, Routine> routines = new HashMap<>();
    private final Map<Invocation, Estimates> results = new HashMap<>();
    private final boolean inRoom;
    private int depth;

    CallTracer(Accesses accesses, WorkLimit limit, boolean inRoom) {
        this.inRoom = inRoom;
        this.accesses = accesses;
        this.limit = limit;
    }

    private static Estimates iterator(String name) {
        return Estimates.of(new RealFunction(Lua.function(name, args -> LuaValue.NONE)));
    }

    /** Gives the results, as a list. */
    Estimates call(Estimates functions, List<Estimates> arguments) {
        Accesses.Site site = accesses.site;
        return functions.flatMap(function -> {
            accesses.site = site;
            limit.spend(1 + arguments.size());
            if (depth == MAX_DEPTH) {
                return Estimates.UNKNOWN;
            }
            depth++;
            Estimates result = callOne(function, arguments);
            depth--;
            return result;
        });
    }

    private Estimates callOne(Estimate function, List<Estimates> arguments) {
        if (!(function instanceof RealFunction real)) {
            return function instanceof Routine routine ? follow(routine, arguments) : Estimates.UNKNOWN;
        }
        ClosureView view = ClosureView.of(real.function());
        if (view == null) {
            return callLibrary(((LuaFunction) real.function()).name(), arguments);
        }
        limit.spend(view.upvalues().size());
        return follow(routines.computeIfAbsent(real.function(), unseen -> routineOf(view)), arguments);
    }

    private static Routine routineOf(ClosureView view) {
        List<Estimates> upvalues = view.upvalues().stream()
                .map(variable -> Estimates.of(new Lasting(variable)))
                .toList();
        return new Routine(view.prototype(), view.file(), upvalues);
    }

    private Estimates follow(Routine routine, List<Estimates> arguments) {
        Invocation invocation = new Invocation(routine, arguments);
        // A recursive call finds this placeholder.
        Estimates result = results.putIfAbsent(invocation, Estimates.UNKNOWN);
        if (result == null) {
            result = new FunctionTracer(this, routine).run(arguments);
            results.put(invocation, result);
        }
        return result;
    }

    private Estimates callLibrary(String name, List<Estimates> arguments) {
        Estimates list = Estimates.several(arguments);
        Estimates first = list.pick(0);
        Estimates second = list.pick(1);
        return switch (name) {
            case "pairs" -> Estimates.several(List.of(NEXT, first));
            case "ipairs" -> Estimates.several(List.of(NEXT_ITEM, first));
            case "next" -> Estimates.several(List.of(Estimates.UNKNOWN, accesses.traverse(first)));
            case "next item" -> Estimates.several(List.of(Estimates.UNKNOWN, accesses.get(first, Estimates.UNKNOWN)));
            case "rawget" -> accesses.get(first, second);
            // A script may tell a room from the lobby by whether it has a map.
            case "map_info" -> arguments.isEmpty() && inRoom ? Estimates.TRUE : Estimates.UNKNOWN;
            case "assert", "setmetatable" -> first;
            case "tostring" -> first.all().contains(Estimate.Simple.SENDER) ? first : Estimates.UNKNOWN;
            case "type" -> first.equals(Estimates.ROOM_ID) ? first : Estimates.UNKNOWN;
            case "table.unpack" -> accesses.get(first, Estimates.UNKNOWN);
            case "table.remove" -> {
                accesses.set(first, Estimates.UNKNOWN, Estimates.UNKNOWN);
                yield accesses.get(first, Estimates.UNKNOWN);
            }
            default -> {
                applyEffects(name, arguments);
                yield Estimates.UNKNOWN;
            }
        };
    }

    /** For the library functions whose results are of no interest. */
    private void applyEffects(String name, List<Estimates> arguments) {
        Estimates list = Estimates.several(arguments);
        Estimates first = list.pick(0);
        switch (name) {
            case "rawset" -> accesses.set(first, list.pick(1), list.pick(2));
            case "table.insert" -> accesses.set(first, Estimates.UNKNOWN, Estimates.UNKNOWN);
            case "table.concat", "rawlen" -> accesses.get(first, Estimates.UNKNOWN);
            case "json.encode" -> accesses.readInDepth(first);
            case "pcall", "task" -> call(first, rest(arguments, 1));
            case "xpcall" -> call(first, rest(arguments, 2));
            case "coroutine.wrap", "coroutine.create" -> call(first, List.of());
            case "after", "every", "table.sort" -> call(list.pick(1), List.of());
            case "add", "string.gsub" -> call(list.pick(2), List.of());
            default -> {}
        }
    }

    static List<Estimates> rest(List<Estimates> arguments, int skipped) {
        return arguments.subList(Math.min(skipped, arguments.size()), arguments.size());
    }
}
