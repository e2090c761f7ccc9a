package citadel.lua;

import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapNames;
import citadel.engine.query.Answer;
import citadel.engine.query.QueriedMap;
import citadel.engine.query.Query;
import citadel.lua.vm.Lua;
import citadel.spatial.Overlay;
import citadel.spatial.nav.PathResult;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The map calls of the {@code citadel} table, for one Lua state and on its thread. */
final class MapQueries {
    static final LuaValue UNKNOWN_MAP = Lua.string("unknown_map");

    private static final int MAX_LOGGED_NAMES = 16;
    private static final int MAX_LOGGED_LENGTH = 256;

    private final MapNames catalog;
    private final Quotas quotas;
    private final @Nullable QueriedMap roomMap;
    private final LuaTable citadel;
    private final Set<String> unknownNames = new HashSet<>();

    private MapQueries(LuaTable citadel, MapNames catalog, @Nullable Overlay overlay, Quotas quotas) {
        this.quotas = quotas;
        this.citadel = citadel;
        this.catalog = catalog;
        this.roomMap = overlay == null ? null : new QueriedMap(overlay.level(), overlay);
    }

    /** @param overlay the room's changes to its map; null, as the map is, in a place that has none */
    static void install(
            LuaTable citadel, MapNames catalog, @Nullable LoadedMap roomMap, @Nullable Overlay overlay, Quotas quotas) {
        Lua.define(
                citadel,
                "map_names",
                args -> Lua.list(catalog.names().stream().map(Lua::string).toArray(LuaValue[]::new)));
        Lua.define(citadel, "map_info", args -> {
            LoadedMap map = args.has(1) ? catalog.find(Lua.text(args.string(1))) : roomMap;
            return map == null ? NIL : MapTables.info(map);
        });
        MapQueries queries = new MapQueries(citadel, catalog, overlay, quotas);
        for (Query query : Query.values()) {
            queries.define(query);
        }
    }

    static List<String> names() {
        return Stream.of(Query.values()).map(Query::label).toList();
    }

    private void define(Query query) {
        LongAdder count = quotas.queryCount(query.label());
        int arity = query.parameters().size() + (query.options().isEmpty() ? 0 : 1);
        Lua.define(citadel, query.label(), args -> {
            count.increment();
            boolean named = args.isString(1);
            int at = named ? 2 : 1;
            // Such as a ray's length given apart from its direction, which would otherwise look like a miss.
            if (args.has(at + arity)) {
                throw args.error(at + arity, "one too many; the arguments are [map name, ]" + describe(query));
            }
            String name = named ? Lua.text(args.get(1)) : "";
            QueriedMap map = named ? byName(name) : roomMap;
            LuaArguments given = new LuaArguments(query, args, at);
            if (map != null) {
                return toLua(query, query.ask(map, given));
            }
            // Misplaced arguments are the likelier cause of having no map, so they are reported first.
            query.check(given);
            if (!query.options().isEmpty() && args.has(at + arity - 1)) {
                args.table(at + arity - 1);
            }
            warnOnce(query, name.substring(0, Math.min(name.length(), MAX_LOGGED_LENGTH)));
            return none(query, UNKNOWN_MAP);
        });
    }

    private @Nullable QueriedMap byName(String name) {
        LoadedMap map = catalog.find(name);
        return map == null ? null : new QueriedMap(map.level(), null);
    }

    private static String describe(Query query) {
        return Stream.concat(
                        query.parameters().stream()
                                .map(parameter -> parameter.kind().name().toLowerCase(Locale.ROOT)),
                        query.options().isEmpty() ? Stream.empty() : Stream.of("options"))
                .collect(Collectors.joining(", "));
    }

    /** A ray on a mistyped map looks like a miss, so each such name is logged. */
    private void warnOnce(Query query, String name) {
        if (unknownNames.size() < MAX_LOGGED_NAMES && unknownNames.add(name)) {
            quotas.unknownMap(name)
                    .addKeyValue("call", query.label())
                    .addKeyValue("map", name)
                    .addKeyValue("available", String.join(", ", catalog.names()))
                    .log(
                            name.isEmpty()
                                    ? "query names no map, and does not run in a room that has one"
                                    : "query names an unknown map");
        }
    }

    private static Varargs toLua(Query query, Answer answer) {
        if (answer instanceof Answer.Contact contact) {
            return MapTables.hit(contact.hit());
        }
        if (answer instanceof Answer.Verdict verdict) {
            return LuaValue.valueOf(verdict.holds());
        }
        if (answer instanceof Answer.Place place) {
            return Vectors.write(place.point());
        }
        if (answer instanceof Answer.Cell cell) {
            return MapTables.fields(cell.fields());
        }
        if (answer instanceof Answer.Stride stride) {
            return LuaValue.varargsOf(LuaValue.TRUE, Vectors.write(stride.point()));
        }
        if (answer instanceof Answer.Markers found) {
            return MapTables.list(found.markers(), MapTables::marker);
        }
        return answer instanceof Answer.Way way
                ? toLua(way.route())
                : none(query, Lua.string(((Answer.None) answer).reason()));
    }

    private static Varargs toLua(PathResult.Route route) {
        LuaTable points = MapTables.points(route.points());
        LuaValue shortfall = route.shortfall() == null ? NIL : Answers.word(route.shortfall());
        if (route.linkEnds().isEmpty()) {
            return shortfall.isnil() ? points : LuaValue.varargsOf(points, shortfall);
        }
        LuaValue[] linkEnds =
                route.linkEnds().stream().map(index -> Lua.integer(index + 1L)).toArray(LuaValue[]::new);
        return LuaValue.varargsOf(points, shortfall, Lua.list(linkEnds));
    }

    private static Varargs none(Query query, LuaValue reason) {
        return LuaValue.varargsOf(query.isVerdict() ? FALSE : NIL, reason);
    }
}
