package citadel.lua;

import static citadel.lua.Answers.set;

import citadel.engine.maps.LoadedMap;
import citadel.lua.vm.Lua;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Hit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The answers to map queries, as fresh Lua tables. */
final class MapTables {
    private static final LuaValue POINT = Lua.string("point");
    private static final LuaValue NORMAL = Lua.string("normal");
    private static final LuaValue DISTANCE = Lua.string("distance");
    private static final LuaValue TRIANGLE_INDEX = Lua.string("triangle_index");
    private static final LuaValue SURFACE = Lua.string("surface");

    private MapTables() {}

    static LuaTable points(List<Vec3> points) {
        LuaValue[] items = new LuaValue[points.size()];
        for (int i = 0; i < items.length; i++) {
            items[i] = Vectors.write(points.get(i));
        }
        return Lua.list(items);
    }

    static LuaValue hit(@Nullable Hit hit) {
        if (hit == null) {
            return LuaValue.NIL;
        }
        LuaTable table = Lua.table();
        table.rawset(POINT, Vectors.write(hit.point()));
        table.rawset(NORMAL, Vectors.write(hit.normal()));
        table.rawset(DISTANCE, Lua.number(hit.distance()));
        if (hit.triangle() != Hit.GROUND) {
            table.rawset(TRIANGLE_INDEX, Lua.integer(hit.triangle()));
        }
        if (hit.obstacle() != 0) {
            set(table, "obstacle", Lua.integer(hit.obstacle()));
        }
        if (hit.surface() != null) {
            table.rawset(SURFACE, Lua.string(hit.surface()));
        }
        return table;
    }

    static LuaTable info(LoadedMap loaded) {
        GameMap map = loaded.level().map();
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(loaded.name()));
        set(table, "bounds_min", Vectors.write(map.bounds().min()));
        set(table, "bounds_max", Vectors.write(map.bounds().max()));
        set(table, "vertex_count", Lua.integer(map.collision().vertexCount()));
        set(table, "triangle_count", Lua.integer(map.collision().triangleCount()));
        set(table, "up", Lua.string(map.requireFrame().up().label()));
        set(table, "units_per_meter", Lua.number(map.requireFrame().unitsPerMeter()));
        set(table, "markers", list(map.markers(), MapTables::marker));
        set(table, "agents", list(map.agentNames(), name -> agent(loaded.level(), name)));
        set(table, "surfaces", list(map.surfaces().names(), name -> surface(map, name)));
        set(table, "links", list(map.links(), MapTables::link));
        Layers layers = map.layers();
        if (layers != null) {
            set(table, "columns", Lua.integer(layers.columns()));
            set(table, "rows", Lua.integer(layers.rows()));
        }
        return table;
    }

    static <T> LuaTable list(List<T> items, Function<T, LuaValue> describe) {
        return Lua.list(items.stream().map(describe).toArray(LuaValue[]::new));
    }

    private static LuaValue agent(Level level, String name) {
        Agent agent = Objects.requireNonNull(level.agent(name));
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(name));
        set(table, "radius", Lua.number(agent.radius()));
        set(table, "height", Lua.number(agent.height()));
        set(table, "climb", Lua.number(agent.climb()));
        set(table, "slope", Lua.number(agent.slope()));
        set(table, "has_navmesh", LuaValue.valueOf(level.navigator(name) != null));
        return table;
    }

    private static LuaValue surface(GameMap map, String name) {
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(name));
        set(table, "cost", Lua.number(map.surfaceCosts().getOrDefault(name, 1.0)));
        set(table, "walkable", LuaValue.valueOf(!map.rules().unwalkable().contains(name)));
        return table;
    }

    private static LuaValue link(OffMeshLink link) {
        LuaTable table = Lua.table();
        set(table, "from", Vectors.write(link.from()));
        set(table, "to", Vectors.write(link.to()));
        set(table, "two_way", LuaValue.valueOf(link.twoWay()));
        set(table, "cost", Lua.number(link.cost()));
        return table;
    }

    static LuaValue marker(Marker marker) {
        Marker.Rotation turn = marker.rotation();
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(marker.name()));
        set(table, "type", Lua.string(marker.type()));
        set(table, "position", Vectors.write(marker.position()));
        set(
                table,
                "rotation",
                Lua.list(Lua.number(turn.x()), Lua.number(turn.y()), Lua.number(turn.z()), Lua.number(turn.w())));
        set(table, "size", Vectors.write(marker.size()));
        if (!marker.points().isEmpty()) {
            set(table, "points", points(marker.points()));
        }
        set(table, "properties", fields(marker.properties()));
        return table;
    }

    static LuaTable fields(Map<String, Object> fields) {
        LuaTable table = Lua.table();
        fields.forEach((key, value) -> set(table, key, property(value)));
        return table;
    }

    private static LuaValue property(Object value) {
        if (value instanceof Integer whole) {
            return Lua.integer(whole);
        }
        if (value instanceof List<?> items) {
            return list(items, MapTables::property);
        }
        if (value instanceof Double number) {
            return Lua.number(number);
        }
        return value instanceof Boolean flag ? LuaValue.valueOf(flag) : Lua.string((String) value);
    }
}
