package citadel.console.api;

import citadel.cook.io.Value;
import citadel.engine.query.Arguments;
import citadel.engine.query.CostRules;
import citadel.engine.query.Query;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.server.http.HttpError;
import citadel.spatial.Level;
import citadel.spatial.nav.Costs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A query's input as an HTTP client writes it: parameters and options side by side, by name. */
record JsonArguments(Query query, JsonFields fields) implements Arguments {
    /** Stands in for a script's {@code math.randomseed}. */
    private static final String SEED = "seed";

    static List<String> fieldsOf(Query query) {
        List<String> names = new ArrayList<>();
        query.parameters().forEach(parameter -> names.add(parameter.name()));
        names.addAll(query.options());
        if (query == Query.RANDOM_POINT) {
            names.add(SEED);
        }
        return names;
    }

    /** The agent of that name, which the level must have, or the default one. */
    static String agentOf(Level level, @Nullable String name) {
        if (name != null && level.agent(name) == null) {
            throw new HttpError(
                    400,
                    "the map has no agent " + HttpError.quote(name) + "; it has "
                            + String.join(", ", level.agentNames()));
        }
        return name == null ? Agent.DEFAULT_NAME : name;
    }

    @Override
    public boolean has(int index) {
        return fields.has(name(index));
    }

    @Override
    public Vec3 vector(int index) {
        return fields.vector(name(index));
    }

    @Override
    public double number(int index) {
        return fields.number(name(index));
    }

    @Override
    public String word(int index) {
        return Objects.requireNonNullElse(fields.text(name(index)), "");
    }

    @Override
    public RuntimeException invalid(int index, String why) {
        return invalidOption(name(index) + " " + why);
    }

    @Override
    public boolean hasOption(String name) {
        return fields.has(name);
    }

    @Override
    public String agent(Level level) {
        return agentOf(level, fields.text("agent"));
    }

    @Override
    public boolean flag(String name) {
        return fields.flag(name);
    }

    @Override
    public Costs costs(GameMap map) {
        return fields.has("costs") ? fields.read("costs", given -> costs(given, map)) : Costs.OF_THE_MAP;
    }

    private Costs costs(Value given, GameMap map) throws MapException {
        if (!given.isMap()) {
            throw given.expected("an object such as {\"Mud\": 4}");
        }
        Map<String, Double> costs = new HashMap<>();
        for (String surface : given.keys()) {
            double cost = cost(given.get(surface).content());
            String problem = CostRules.problem(map, surface, cost);
            if (problem != null) {
                throw invalidOption(problem);
            }
            costs.put(surface, cost);
        }
        return new Costs(costs);
    }

    private static double cost(@Nullable Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        return Boolean.FALSE.equals(value) ? Costs.FORBIDDEN : Double.NaN;
    }

    @Override
    public Vec3 near() {
        return fields.vector("near");
    }

    @Override
    public double radius() {
        return fields.number("radius");
    }

    @Override
    public RuntimeException invalidOption(String why) {
        return new HttpError(400, why);
    }

    @Override
    public RandomGenerator random() {
        if (!fields.has(SEED)) {
            return new SplittableRandom();
        }
        return new SplittableRandom(fields.read(SEED, seed -> seed.whole(Long.MIN_VALUE, Long.MAX_VALUE)));
    }

    private String name(int index) {
        return query.parameters().get(index).name();
    }
}
