package citadel.lua.bindings;

import static citadel.lua.bindings.Results.set;
import static org.luaj.vm2.LuaValue.NIL;

import citadel.api.ArgumentException;
import citadel.api.MapQueries;
import citadel.api.query.Answer;
import citadel.api.query.Arguments;
import citadel.api.query.Query;
import citadel.api.query.Query.Parameter;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Makes a call of each {@link Query}. Their documentation comes from there too. */
final class QueryCalls implements Calls.Body {
    private static final int MAX_LOGGED_NAMES = 16;
    private static final int MAX_LOGGED_LENGTH = 256;
    private static final LuaValue POINT = Lua.string("point");
    private static final LuaValue NORMAL = Lua.string("normal");
    private static final LuaValue DISTANCE = Lua.string("distance");
    private static final LuaValue TRIANGLE_INDEX = Lua.string("triangle_index");
    private static final LuaValue SURFACE = Lua.string("surface");

    private final Query query;
    private final List<Parameter> parameters;
    private final List<String> optionNames;

    private QueryCalls(Query query) {
        this.query = query;
        parameters = query.parameters();
        optionNames = query.options().stream().map(Parameter::name).toList();
    }

    static void define(Calls calls) {
        /*lua-topic maps queries.md Maps and queries */
        /*lua-queries */
        for (Query query : Query.values()) {
            calls.add(query.label(), new QueryCalls(query));
        }
    }

    @Override
    public Varargs call(WorldBindings room, Args args) {
        boolean named = args.isString(1);
        LuaArguments given = new LuaArguments(args, named ? 2 : 1);
        int extra = given.optionsAt + (optionNames.isEmpty() ? 0 : 1);
        // A ray's length given apart from its direction would otherwise be ignored, and look like a miss.
        if (args.has(extra)) {
            throw args.error(extra, "one too many; the arguments are [map name, ]" + signature());
        }
        String name = named ? Lua.text(args.get(1)) : "";
        MapQueries map = named ? room.world.map(name) : room.world.map() == null ? null : room.world;
        try {
            if (map != null) {
                return toLua(query.ask(map, given));
            }
            // Misplaced arguments are the likelier cause of having no map, so they are reported first.
            query.check(given);
        } catch (ArgumentException e) {
            int index = indexOf(e.parameter());
            throw args.error(index < 0 ? given.optionsAt : given.first + index, e.problem());
        }
        if (!optionNames.isEmpty() && args.has(given.optionsAt)) {
            args.table(given.optionsAt);
        }
        warnOnce(room, name.substring(0, Math.min(name.length(), MAX_LOGGED_LENGTH)));
        return none(Results.UNKNOWN_MAP);
    }

    /** The parameter's place in the call, from 0, or -1 for an option. */
    private int indexOf(String name) {
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    private String signature() {
        StringJoiner words = new StringJoiner(", ");
        for (Parameter parameter : parameters) {
            String optional = parameter.kind() == Query.Kind.INTEGER ? "level" : parameter.name();
            words.add(parameter.required() ? parameter.kind().name().toLowerCase(Locale.ROOT) : optional);
        }
        return (optionNames.isEmpty() ? words : words.add("options")).toString();
    }

    /** A ray on a mistyped map looks like a miss, so each such name is logged. */
    private void warnOnce(WorldBindings room, String name) {
        if (room.unknownMaps.size() < MAX_LOGGED_NAMES && room.unknownMaps.add(name)) {
            room.host
                    .unknownMap(name)
                    .addKeyValue("call", query.label())
                    .addKeyValue("map", name)
                    .addKeyValue("available", String.join(", ", room.world.mapNames()))
                    .log(
                            name.isEmpty()
                                    ? "query names no map, and does not run in a room that has one"
                                    : "query names an unknown map");
        }
    }

    /*lua
     * @alias citadel.Direction "north"|"south"|"east"|"west"
     *
     * A cell of a layered grid.
     * @class citadel.Cell
     * @field block integer What is drawn there.
     * @field height integer Its level. 0 joins levels, and 15 keeps the walker's.
     * @field collision integer Anything but 0 blocks.
     * @field behavior integer The game's own number for what the block does.
     * @field walls citadel.Direction[] The edges that are walled.
     * @field water boolean Whether a surfer floats there.
     * @field waterfall boolean Whether that water falls.
     * @field ledge? citadel.Direction The direction in which it is jumped.
     * @field forced? citadel.Direction The direction in which a floor or a current pushes.
     * @field slide? boolean Whether that push is a slide.
     */
    private Varargs toLua(Answer answer) {
        if (answer instanceof Answer.Contact contact) {
            return contact.hit() == null ? NIL : hit(contact.hit());
        }
        if (answer instanceof Answer.Flag flag) {
            return LuaValue.valueOf(flag.value());
        }
        if (answer instanceof Answer.Point point) {
            return Vectors.write(point.point());
        }
        if (answer instanceof Answer.Cell cell) {
            return cell(cell.cell());
        }
        if (answer instanceof Answer.Step step) {
            return LuaValue.varargsOf(LuaValue.TRUE, Vectors.write(step.point()));
        }
        if (answer instanceof Answer.Markers found) {
            return Results.list(found.markers(), MapCalls::marker);
        }
        return answer instanceof Answer.Route path
                ? route(path.route())
                : none(Lua.string(((Answer.None) answer).reason()));
    }

    private static LuaValue cell(MapQueries.Cell cell) {
        LuaTable table = Lua.table();
        set(table, "block", Lua.integer(cell.block()));
        set(table, "height", Lua.integer(cell.height()));
        set(table, "collision", Lua.integer(cell.collision()));
        set(table, "behavior", Lua.integer(cell.behavior()));
        set(table, "walls", Results.list(cell.walls(), Results::word));
        set(table, "water", LuaValue.valueOf(cell.water()));
        set(table, "waterfall", LuaValue.valueOf(cell.waterfall()));
        set(table, "ledge", cell.ledge() == null ? NIL : Results.word(cell.ledge()));
        set(table, "forced", cell.forced() == null ? NIL : Results.word(cell.forced()));
        set(table, "slide", cell.forced() == null ? NIL : LuaValue.valueOf(cell.slide()));
        return table;
    }

    private Varargs none(LuaValue reason) {
        return LuaValue.varargsOf(query.isYesOrNo() ? LuaValue.FALSE : NIL, reason);
    }

    private static Varargs route(PathResult.Route route) {
        LuaTable points = Results.list(route.points(), Vectors::write);
        LuaValue shortfall = route.shortfall() == null ? NIL : Results.word(route.shortfall());
        if (route.linkEnds().isEmpty()) {
            return shortfall.isnil() ? points : LuaValue.varargsOf(points, shortfall);
        }
        return LuaValue.varargsOf(points, shortfall, Results.list(route.linkEnds(), index -> Lua.integer(index + 1L)));
    }

    /*lua
     * Where a ray or a moving shape met the level.
     * @class citadel.Hit
     * @field point citadel.Point Where it touches.
     * @field normal citadel.Point Of length 1, facing the ray.
     * @field distance number From the origin. For a sweep, how far the shape moved.
     * @field triangle_index? integer Counts from 0. Nil for an obstacle and for the floor of a 2D map.
     * @field surface? string The triangle's surface name.
     * @field obstacle? integer The id of the room's obstacle that was hit.
     */
    private static LuaValue hit(Hit hit) {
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

    /** A query's input as a script writes it: the parameters in order, and then a table of options. */
    private final class LuaArguments implements Arguments {
        private final Args args;
        /** The position of the first parameter, after the optional map name. */
        private final int first;

        private final int optionsAt;
        private @Nullable Fields options;

        LuaArguments(Args args, int first) {
            this.args = args;
            this.first = first;
            optionsAt = first + parameters.size();
        }

        @Override
        public boolean has(Parameter parameter) {
            int index = indexOf(parameter.name());
            return index >= 0
                    ? args.has(first + index)
                    : args.has(optionsAt) && options().has(parameter.name());
        }

        @Override
        public Vec3 vector(Parameter parameter) {
            int index = indexOf(parameter.name());
            return index >= 0 ? Vectors.read(args, first + index) : options().vector(parameter.name());
        }

        @Override
        public double number(Parameter parameter) {
            int index = indexOf(parameter.name());
            return index >= 0 ? args.finite(first + index) : options().unboundedNumber(parameter.name(), Double.NaN);
        }

        @Override
        public @Nullable String text(Parameter parameter) {
            if (parameter.required()) {
                return has(parameter) ? args.text(first + indexOf(parameter.name())) : null;
            }
            return args.has(optionsAt) ? options().text(parameter.name()) : null;
        }

        @Override
        public boolean flag(Parameter option) {
            return args.has(optionsAt) && options().get(option.name()).toboolean();
        }

        @Override
        public Map<String, Double> costs(Parameter option) {
            return args.has(optionsAt) ? options().costs(option.name()) : Map.of();
        }

        @Override
        public RandomGenerator random() {
            return args.random();
        }

        /** Read late, so that a mistake in an earlier argument is reported first. */
        private Fields options() {
            if (options == null) {
                options = new Fields(args, optionsAt, optionNames);
            }
            return options;
        }
    }
}
