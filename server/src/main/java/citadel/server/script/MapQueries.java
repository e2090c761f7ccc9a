package citadel.server.script;

import static citadel.server.script.MapQueries.Parameter.LENGTH;
import static citadel.server.script.MapQueries.Parameter.OPTIONS;
import static citadel.server.script.MapQueries.Parameter.VECTOR;
import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.map.Vec3;
import citadel.server.catalog.LoadedMap;
import citadel.server.catalog.MapCatalog;
import citadel.server.script.lua.Args;
import citadel.server.script.lua.Lua;
import citadel.spatial.collision.Collision;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
    private static final int MAX_LOGGED_NAMES = 16;
    private static final int MAX_LOGGED_LENGTH = 256;

    /** A query whose own arguments start at position {@code at}, after the optional map name. */
    private interface Query<T> {
        Varargs run(T subject, Args args, int at);
    }

    enum Parameter {
        VECTOR,
        LENGTH,
        OPTIONS
    }

    /** What a call takes after the map name, and what it gives when there is no map to ask. */
    private record Call(String name, LuaValue noAnswer, List<Parameter> parameters) {}

    private final MapCatalog catalog;
    private final Supplier<@Nullable LoadedMap> roomMap;
    private final LuaTable citadel;
    private final Set<String> unknownNames = new HashSet<>();

    private MapQueries(LuaTable citadel, MapCatalog catalog, Supplier<@Nullable LoadedMap> roomMap) {
        this.citadel = citadel;
        this.catalog = catalog;
        this.roomMap = roomMap;
    }

    static void install(LuaTable citadel, MapCatalog catalog, Supplier<@Nullable LoadedMap> roomMap) {
        Lua.define(
                citadel,
                "map_names",
                args -> Lua.list(catalog.names().stream().map(Lua::string).toArray(LuaValue[]::new)));
        Lua.define(citadel, "map_info", args -> {
            LoadedMap map = args.has(1) ? catalog.find(Lua.text(args.string(1))) : roomMap.get();
            return map == null ? NIL : MapTables.info(map);
        });
        MapQueries queries = new MapQueries(citadel, catalog, roomMap);
        queries.navigation(new Call("find_path", NIL, List.of(VECTOR, VECTOR, OPTIONS)), MapQueries::findPath);
        queries.navigation(new Call("reachable", FALSE, List.of(VECTOR, VECTOR)), MapQueries::reachable);
        queries.navigation(new Call("nearest_point", NIL, List.of(VECTOR)), MapQueries::nearestPoint);
        queries.navigation(new Call("random_point", NIL, List.of(OPTIONS)), MapQueries::randomPoint);
        queries.collision(new Call("raycast", NIL, List.of(VECTOR, VECTOR)), MapQueries::raycast);
        queries.collision(new Call("ground_height", NIL, List.of(VECTOR, LENGTH)), MapQueries::groundHeight);
        queries.collision(new Call("line_of_sight", FALSE, List.of(VECTOR, VECTOR)), MapQueries::lineOfSight);
        queries.collision(new Call("sphere_overlap", FALSE, List.of(VECTOR, LENGTH)), MapQueries::sphereOverlap);
    }

    private void navigation(Call call, Query<Navigator> query) {
        define(call, (map, args, at) -> {
            Navigator navigator = map.level().navigator();
            return navigator == null ? noAnswer(call, args, at, NO_NAVMESH) : query.run(navigator, args, at);
        });
    }

    private void collision(Call call, Query<Collision> query) {
        define(call, (map, args, at) -> query.run(map.level().collision(), args, at));
    }

    private void define(Call call, Query<LoadedMap> query) {
        Lua.define(citadel, call.name, args -> {
            boolean named = args.isString(1);
            int at = named ? 2 : 1;
            // Such as a ray's length given apart from its direction, which would otherwise look like a miss.
            if (args.has(at + call.parameters.size())) {
                throw args.error(
                        at + call.parameters.size(), "one too many; the arguments are [map name, ]" + describe(call));
            }
            String name = named ? Lua.text(args.get(1)) : "";
            LoadedMap map = named ? catalog.find(name) : roomMap.get();
            if (map != null) {
                return query.run(map, args, at);
            }
            Varargs result = noAnswer(call, args, at, UNKNOWN_MAP);
            warnOnce(call, name.substring(0, Math.min(name.length(), MAX_LOGGED_LENGTH)));
            return result;
        });
    }

    private static String describe(Call call) {
        return call.parameters.stream()
                .map(parameter -> parameter.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    /** Misplaced arguments are the likelier cause of having no map, so they are reported first. */
    private static Varargs noAnswer(Call call, Args args, int at, LuaValue reason) {
        for (int i = 0; i < call.parameters.size(); i++) {
            if (call.parameters.get(i) == VECTOR) {
                Vectors.read(args, at + i);
            } else if (call.parameters.get(i) == LENGTH) {
                length(args, at + i);
            } else if (args.has(at + i)) {
                args.table(at + i);
            }
        }
        return LuaValue.varargsOf(call.noAnswer, reason);
    }

    /** A ray on a mistyped map looks like a miss, so each such name is logged. */
    private void warnOnce(Call call, String name) {
        if (unknownNames.size() < MAX_LOGGED_NAMES && unknownNames.add(name)) {
            LOG.atWarn()
                    .addKeyValue("call", call.name)
                    .addKeyValue("map", name)
                    .addKeyValue("available", String.join(", ", catalog.names()))
                    .log(
                            name.isEmpty()
                                    ? "query names no map, and does not run in a room that has one"
                                    : "query names an unknown map");
        }
    }

    private static Varargs reachable(Navigator navigator, Args args, int at) {
        return LuaValue.valueOf(navigator.isReachable(Vectors.read(args, at), Vectors.read(args, at + 1)));
    }

    private static Varargs nearestPoint(Navigator navigator, Args args, int at) {
        return Vectors.write(navigator.nearestPoint(Vectors.read(args, at)));
    }

    private static Varargs raycast(Collision collision, Args args, int at) {
        return MapTables.hit(collision.raycast(Vectors.read(args, at), Vectors.read(args, at + 1)));
    }

    private static Varargs groundHeight(Collision collision, Args args, int at) {
        return MapTables.hit(collision.groundBelow(Vectors.read(args, at), length(args, at + 1)));
    }

    private static Varargs lineOfSight(Collision collision, Args args, int at) {
        return LuaValue.valueOf(collision.lineOfSight(Vectors.read(args, at), Vectors.read(args, at + 1)));
    }

    private static Varargs sphereOverlap(Collision collision, Args args, int at) {
        return LuaValue.valueOf(collision.sphereOverlap(Vectors.read(args, at), length(args, at + 1)));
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
        return LuaValue.varargsOf(NIL, reason((PathResult.Failure) result));
    }

    private static Varargs randomPoint(Navigator navigator, Args args, int at) {
        LuaTable options = args.has(at) ? options(args, at, List.of(NEAR, RADIUS)) : Lua.table();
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
                ? LuaValue.varargsOf(NIL, reason(PathResult.Failure.START_OFF_MESH))
                : Vectors.write(point);
    }

    /** A mistyped option would silently change the answer, so every key must be known. */
    private static LuaTable options(Args args, int position, List<LuaValue> known) {
        LuaTable options = args.table(position);
        for (LuaValue key = options.next(NIL).arg1();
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
