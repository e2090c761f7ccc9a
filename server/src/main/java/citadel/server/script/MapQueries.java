package citadel.server.script;

import citadel.map.Vec3;
import citadel.server.catalog.LoadedMap;
import citadel.server.catalog.MapCatalog;
import citadel.server.script.lua.Args;
import citadel.server.script.lua.Lua;
import citadel.spatial.collision.Collision;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The map calls of the {@code citadel} table, for one Lua state and on its thread. */
final class MapQueries {
    private static final Logger LOG = LoggerFactory.getLogger(MapQueries.class);
    private static final LuaValue PARTIAL = Lua.string("partial");
    private static final LuaValue NEAR = Lua.string("near");
    private static final LuaValue RADIUS = Lua.string("radius");
    private static final LuaValue UNKNOWN_MAP = Lua.string("unknown_map");
    private static final LuaValue NO_NAVMESH = Lua.string("no_navmesh");
    private static final LuaTable NO_OPTIONS = Lua.table();

    /** A query whose own arguments start at position {@code at}, after the optional map name. */
    private interface Query<T> {
        Varargs run(T subject, Args args, int at);
    }

    private final MapCatalog catalog;
    private final Supplier<@Nullable LoadedMap> roomMap;
    private boolean warned;

    private MapQueries(MapCatalog catalog, Supplier<@Nullable LoadedMap> roomMap) {
        this.catalog = catalog;
        this.roomMap = roomMap;
    }

    static void install(LuaTable citadel, MapCatalog catalog, Supplier<@Nullable LoadedMap> roomMap) {
        MapQueries queries = new MapQueries(catalog, roomMap);
        Lua.define(
                citadel,
                "map_names",
                args -> Lua.list(catalog.names().stream().map(Lua::string).toArray(LuaValue[]::new)));
        Lua.define(citadel, "map_info", args -> {
            LoadedMap map = args.has(1) ? catalog.find(args.text(1)) : roomMap.get();
            return map == null ? LuaValue.NIL : MapTables.info(map);
        });
        queries.navigation(citadel, "find_path", LuaValue.NIL, MapQueries::findPath);
        queries.navigation(citadel, "random_point", LuaValue.NIL, MapQueries::randomPoint);
        queries.navigation(
                citadel,
                "reachable",
                LuaValue.FALSE,
                (navigator, args, at) ->
                        LuaValue.valueOf(navigator.isReachable(Vectors.read(args, at), Vectors.read(args, at + 1))));
        queries.navigation(
                citadel,
                "nearest_point",
                LuaValue.NIL,
                (navigator, args, at) -> Vectors.write(navigator.nearestPoint(Vectors.read(args, at))));
        queries.collision(
                citadel,
                "raycast",
                LuaValue.NIL,
                (collision, args, at) ->
                        MapTables.hit(collision.raycast(Vectors.read(args, at), Vectors.read(args, at + 1))));
        queries.collision(
                citadel,
                "ground_height",
                LuaValue.NIL,
                (collision, args, at) ->
                        MapTables.hit(collision.groundBelow(Vectors.read(args, at), length(args, at + 1))));
        queries.collision(
                citadel,
                "line_of_sight",
                LuaValue.FALSE,
                (collision, args, at) ->
                        LuaValue.valueOf(collision.lineOfSight(Vectors.read(args, at), Vectors.read(args, at + 1))));
        queries.collision(
                citadel,
                "sphere_overlap",
                LuaValue.FALSE,
                (collision, args, at) ->
                        LuaValue.valueOf(collision.sphereOverlap(Vectors.read(args, at), length(args, at + 1))));
    }

    private void navigation(LuaTable citadel, String name, LuaValue noAnswer, Query<Navigator> query) {
        define(citadel, name, noAnswer, (map, args, at) -> {
            Navigator navigator = map.level().navigator();
            return navigator == null ? LuaValue.varargsOf(noAnswer, NO_NAVMESH) : query.run(navigator, args, at);
        });
    }

    private void collision(LuaTable citadel, String name, LuaValue noAnswer, Query<Collision> query) {
        define(citadel, name, noAnswer, (map, args, at) -> query.run(map.level().collision(), args, at));
    }

    private void define(LuaTable citadel, String name, LuaValue noAnswer, Query<LoadedMap> query) {
        Lua.define(citadel, name, args -> {
            boolean named = args.isString(1);
            LoadedMap map = named ? catalog.find(Lua.text(args.get(1))) : roomMap.get();
            if (map != null) {
                return query.run(map, args, named ? 2 : 1);
            }
            // A ray on a mistyped map looks like a miss, so the first such query is logged.
            if (!warned) {
                warned = true;
                LOG.atWarn()
                        .addKeyValue("call", name)
                        .addKeyValue("map", named ? Lua.text(args.get(1)) : "")
                        .addKeyValue("available", String.join(", ", catalog.names()))
                        .log(
                                named
                                        ? "query names an unknown map"
                                        : "query names no map, and does not run in a room that has one");
            }
            return LuaValue.varargsOf(noAnswer, UNKNOWN_MAP);
        });
    }

    private static Varargs findPath(Navigator navigator, Args args, int at) {
        Vec3 start = Vectors.read(args, at);
        Vec3 goal = Vectors.read(args, at + 1);
        boolean partial = args.has(at + 2)
                && options(args, at + 2, List.of(PARTIAL)).rawget(PARTIAL).toboolean();
        PathResult result = navigator.findPath(start, goal, partial);
        if (result instanceof PathResult.Route route) {
            LuaTable points = MapTables.points(route.points());
            return route.shortfall() == null ? points : LuaValue.varargsOf(points, reason(route.shortfall()));
        }
        return LuaValue.varargsOf(LuaValue.NIL, reason((PathResult.Failure) result));
    }

    private static Varargs randomPoint(Navigator navigator, Args args, int at) {
        LuaTable options = args.has(at) ? options(args, at, List.of(NEAR, RADIUS)) : NO_OPTIONS;
        LuaValue radius = options.rawget(RADIUS);
        if (options.rawget(NEAR).isnil() && radius.isnil()) {
            return Vectors.write(navigator.randomPoint(args.random()));
        }
        if (!(options.rawget(NEAR) instanceof LuaTable near)) {
            throw args.error(at, "near must be a vector");
        }
        if (!radius.isnil() && !(Lua.isNumber(radius) && radius.todouble() >= 0)) {
            throw args.error(at, "radius must be a number that is not negative");
        }
        double reach = radius.isnil() ? Double.POSITIVE_INFINITY : radius.todouble();
        Vec3 point = navigator.randomPointNear(Vectors.read(near, args, at), reach, args.random());
        return point == null
                ? LuaValue.varargsOf(LuaValue.NIL, reason(PathResult.Failure.START_OFF_MESH))
                : Vectors.write(point);
    }

    /** A mistyped option would silently change the answer, so every key must be known. */
    private static LuaTable options(Args args, int position, List<LuaValue> known) {
        LuaTable options = args.table(position);
        for (LuaValue key = options.next(LuaValue.NIL).arg1();
                !key.isnil();
                key = options.next(key).arg1()) {
            if (!known.contains(key)) {
                List<String> names = known.stream().map(Lua::text).toList();
                throw args.error(
                        position,
                        "unknown option '" + Lua.text(key) + "'; there is only " + String.join(" and ", names));
            }
        }
        return options;
    }

    private static double length(Args args, int position) {
        double length = args.finite(position);
        if (length < 0) {
            throw args.error(position, "must not be negative");
        }
        return Math.min(length, Vectors.MAX_MAGNITUDE);
    }

    private static LuaValue reason(PathResult.Failure failure) {
        return Lua.string(failure.name().toLowerCase(Locale.ROOT));
    }
}
