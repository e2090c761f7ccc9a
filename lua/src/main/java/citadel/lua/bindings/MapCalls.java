package citadel.lua.bindings;

import static citadel.lua.bindings.Results.list;
import static citadel.lua.bindings.Results.set;

import citadel.api.LevelMap;
import citadel.api.MapQueries;
import citadel.lua.vm.Lua;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import java.util.List;
import java.util.Objects;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls that describe maps and their markers. */
final class MapCalls {
    /*lua-topic maps queries.md Maps and queries */
    /*lua
     * @class (exact) citadel.MarkerOptions
     * @field name? string Only those with exactly this name.
     * @field type? string Only those with exactly this type.
     */
    private static final List<String> MARKER_OPTIONS = List.of("name", "type");

    private MapCalls() {}

    static void define(Calls calls) {
        /*lua map_names
         * Gives the loaded maps' names, sorted.
         * @return string[] names
         */
        calls.add("map_names", (room, args) -> list(room.world.mapNames(), Lua::string));

        /*lua map_info
         * Describes a map, or gives nil if there is none.
         * @param name? string By default the room's map.
         * @return citadel.MapInfo? info
         */
        calls.add("map_info", (room, args) -> {
            LevelMap map = args.has(1) ? room.world.map(Lua.text(args.name(1))) : room.world.map();
            return map == null ? LuaValue.NIL : info(map);
        });

        /*lua markers
         * Lists the map's markers, in the map's order. The list is empty in the lobby and in a room with no map.
         * @param filter? citadel.MarkerOptions
         * @return citadel.Marker[] markers
         * @overload fun(map: string, filter?: citadel.MarkerOptions): citadel.Marker[]?, "unknown_map"?
         */
        calls.add("markers", (room, args) -> {
            boolean named = args.isString(1);
            Fields filter = Fields.optional(args, named ? 2 : 1, MARKER_OPTIONS);
            String name = filter == null ? null : filter.text("name");
            String type = filter == null ? null : filter.text("type");
            MapQueries map = named ? room.world.map(args.text(1)) : room.world;
            return map == null ? Results.NO_MAP : list(map.markers(name, type), MapCalls::marker);
        });
    }

    /*lua
     * @class citadel.MapInfo
     * @field name string The stem of its file.
     * @field bounds_min citadel.Point The lowest corner.
     * @field bounds_max citadel.Point The highest corner.
     * @field vertex_count integer The vertices of its collision mesh.
     * @field triangle_count integer The triangles of its collision mesh.
     * @field up "y"|"z" The axis that points up.
     * @field units_per_meter number The scale.
     * @field markers citadel.Marker[] In the map's order.
     * @field agents citadel.Agent[] The sizes that it is baked for.
     * @field surfaces citadel.Surface[] Its named surfaces.
     * @field links citadel.Link[] Its own links, without the room's.
     * @field columns? integer The width of a layered grid, in cells.
     * @field rows? integer The depth of a layered grid, in cells.
     */
    private static LuaTable info(LevelMap level) {
        GameMap map = level.data();
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(level.name()));
        set(table, "bounds_min", Vectors.write(map.bounds().min()));
        set(table, "bounds_max", Vectors.write(map.bounds().max()));
        set(table, "vertex_count", Lua.integer(map.collision().vertexCount()));
        set(table, "triangle_count", Lua.integer(map.collision().triangleCount()));
        set(table, "up", Lua.string(map.requireFrame().up().label()));
        set(table, "units_per_meter", Lua.number(map.requireFrame().unitsPerMeter()));
        set(table, "markers", list(map.markers(), MapCalls::marker));
        set(table, "agents", list(map.agentNames(), name -> agent(level, name)));
        set(table, "surfaces", list(map.surfaces().names(), name -> surface(map, name)));
        set(table, "links", list(map.links(), MapCalls::link));
        Layers layers = map.layers();
        if (layers != null) {
            set(table, "columns", Lua.integer(layers.columns()));
            set(table, "rows", Lua.integer(layers.rows()));
        }
        return table;
    }

    /*lua
     * @class citadel.Agent
     * @field name string For the option `agent`.
     * @field radius number How far it keeps from walls.
     * @field height number The headroom that it needs.
     * @field climb number The highest step that it takes.
     * @field slope number The steepest ground that it walks, in degrees.
     * @field has_navmesh boolean False if its bake failed.
     */
    private static LuaValue agent(LevelMap level, String name) {
        Agent agent = Objects.requireNonNull(level.data().agentNamed(name));
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(name));
        set(table, "radius", Lua.number(agent.radius()));
        set(table, "height", Lua.number(agent.height()));
        set(table, "climb", Lua.number(agent.climb()));
        set(table, "slope", Lua.number(agent.slope()));
        set(table, "has_navmesh", LuaValue.valueOf(level.hasNavmesh(name)));
        return table;
    }

    /*lua
     * @class citadel.Surface
     * @field name string For the option `costs`.
     * @field cost number The map's cost for it.
     * @field walkable boolean Whether it is in the navmesh.
     */
    private static LuaValue surface(GameMap map, String name) {
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(name));
        set(table, "cost", Lua.number(map.surfaceCosts().getOrDefault(name, 1.0)));
        set(table, "walkable", LuaValue.valueOf(!map.rules().unwalkable().contains(name)));
        return table;
    }

    /*lua
     * @class citadel.Link
     * @field from citadel.Point Where it starts.
     * @field to citadel.Point Where it ends.
     * @field two_way boolean Whether it leads back too.
     * @field cost number The factor on its length.
     */
    private static LuaValue link(OffMeshLink link) {
        LuaTable table = Lua.table();
        set(table, "from", Vectors.write(link.from()));
        set(table, "to", Vectors.write(link.to()));
        set(table, "two_way", LuaValue.valueOf(link.twoWay()));
        set(table, "cost", Lua.number(link.cost()));
        return table;
    }

    /*lua
     * A named place, line or volume from the level editor.
     * @class citadel.Marker
     * @field name string May be empty.
     * @field type string Its class in the editor. May be empty.
     * @field position citadel.Point Its centre.
     * @field rotation number[] A quaternion: x, y, z, w.
     * @field size citadel.Point Zero for a point.
     * @field points? citadel.Point[] The corners of a polygon or a polyline.
     * @field properties table<string, any> Strings, numbers and Booleans. A whole number is an integer.
     */
    static LuaValue marker(Marker marker) {
        LuaTable table = Lua.table();
        set(table, "name", Lua.string(marker.name()));
        set(table, "type", Lua.string(marker.type()));
        set(table, "position", Vectors.write(marker.position()));
        set(table, "rotation", Vectors.write(marker.rotation()));
        set(table, "size", Vectors.write(marker.size()));
        if (!marker.points().isEmpty()) {
            set(table, "points", list(marker.points(), Vectors::write));
        }
        set(table, "properties", Results.table(marker.properties()));
        return table;
    }
}
