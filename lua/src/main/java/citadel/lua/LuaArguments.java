package citadel.lua;

import citadel.engine.query.Arguments;
import citadel.engine.query.Query;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.nav.Costs;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A query's input as a script writes it: the parameters in order, and then a table of options. */
final class LuaArguments implements Arguments {
    private final Query query;
    private final Args args;
    private final int first;
    private final int optionsAt;
    private @Nullable Fields options;

    /** @param first the position of the first parameter, after the optional map name */
    LuaArguments(Query query, Args args, int first) {
        this.query = query;
        this.args = args;
        this.first = first;
        optionsAt = first + query.parameters().size();
    }

    @Override
    public boolean has(int index) {
        return args.has(first + index);
    }

    @Override
    public Vec3 vector(int index) {
        return Vectors.read(args, first + index);
    }

    @Override
    public double number(int index) {
        return args.finite(first + index);
    }

    @Override
    public String word(int index) {
        return has(index) ? args.text(first + index) : "";
    }

    @Override
    public RuntimeException invalid(int index, String why) {
        return args.error(first + index, why);
    }

    @Override
    public boolean hasOption(String name) {
        return !option(name).isnil();
    }

    @Override
    public String agent(Level level) {
        Fields fields = options();
        String agent = fields == null ? null : fields.text("agent");
        if (fields == null || agent == null) {
            return Agent.DEFAULT_NAME;
        }
        fields.agentOf(level, agent);
        return agent;
    }

    @Override
    public boolean flag(String name) {
        return option(name).toboolean();
    }

    @Override
    public Costs costs(GameMap map) {
        return CostTables.read(option("costs"), map, args, optionsAt);
    }

    @Override
    public Vec3 near() {
        return Objects.requireNonNull(options()).vector("near");
    }

    @Override
    public double radius() {
        LuaValue radius = option("radius");
        return Lua.isNumber(radius) ? radius.todouble() : Double.NaN;
    }

    @Override
    public RuntimeException invalidOption(String why) {
        return args.error(optionsAt, why);
    }

    @Override
    public RandomGenerator random() {
        return args.random();
    }

    private LuaValue option(String name) {
        Fields fields = options();
        return fields == null ? LuaValue.NIL : fields.get(name);
    }

    /** Read late, so that a fault in an earlier argument is reported first. */
    private @Nullable Fields options() {
        if (options == null) {
            options = Fields.optional(args, optionsAt, query.options());
        }
        return options;
    }
}
