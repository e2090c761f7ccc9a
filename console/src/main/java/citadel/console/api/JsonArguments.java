package citadel.console.api;

import citadel.api.PathOptions;
import citadel.api.query.Arguments;
import citadel.api.query.Query;
import citadel.api.query.Query.Parameter;
import citadel.cook.io.Value;
import citadel.map.Agent;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.server.http.HttpError;
import citadel.spatial.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A query's input as an HTTP client writes it: parameters and options side by side, by name. */
record JsonArguments(JsonFields fields) implements Arguments {
    /** Stands in for a script's {@code math.randomseed}. */
    private static final String SEED = "seed";

    static List<String> fieldsOf(Query query) {
        List<String> names = new ArrayList<>();
        query.parameters().forEach(parameter -> names.add(parameter.name()));
        query.options().forEach(option -> names.add(option.name()));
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
    public boolean has(Parameter parameter) {
        return fields.has(parameter.name());
    }

    @Override
    public Vec3 vector(Parameter parameter) {
        return fields.vector(parameter.name());
    }

    @Override
    public double number(Parameter parameter) {
        return fields.number(parameter.name());
    }

    @Override
    public @Nullable String text(Parameter parameter) {
        return fields.text(parameter.name());
    }

    @Override
    public boolean flag(Parameter parameter) {
        return fields.flag(parameter.name());
    }

    @Override
    public Map<String, Double> costs(Parameter parameter) {
        return has(parameter) ? fields.read(parameter.name(), JsonArguments::costsOf) : Map.of();
    }

    private static Map<String, Double> costsOf(Value given) throws MapException {
        if (!given.isMap()) {
            throw given.expected("an object such as {\"Mud\": 4}");
        }
        Map<String, Double> costs = new HashMap<>();
        for (String surface : given.keys()) {
            costs.put(surface, cost(given.get(surface).content()));
        }
        return costs;
    }

    private static double cost(@Nullable Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        return Boolean.FALSE.equals(value) ? PathOptions.FORBIDDEN : Double.NaN;
    }

    @Override
    public RandomGenerator random() {
        if (!fields.has(SEED)) {
            return new SplittableRandom();
        }
        return new SplittableRandom(fields.read(SEED, seed -> seed.whole(Long.MIN_VALUE, Long.MAX_VALUE)));
    }
}
