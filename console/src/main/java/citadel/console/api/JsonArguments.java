package citadel.console.api;

import citadel.api.MapQueries;
import citadel.api.PathOptions;
import citadel.api.query.Arguments;
import citadel.api.query.Query;
import citadel.api.query.Query.Parameter;
import citadel.cook.io.Value;
import citadel.map.Heading;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.server.http.Endpoint.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A query's input as an HTTP client writes it: parameters and options side by side, by name. */
record JsonArguments(JsonFields fields) implements Arguments {
    /** Does the job of a script's {@code math.randomseed}. */
    private static final String SEED = "seed";

    private static final Map<String, Object> COSTS = Map.of(
            "type",
            "object",
            "additionalProperties",
            Map.of(
                    "oneOf",
                    List.of(Map.of("type", "number", "minimum", 0.0001, "maximum", 10_000), Map.of("const", false))));

    /** The fields that a request for the query may have. */
    static List<Field> fieldsOf(Query query) {
        List<Field> fields = new ArrayList<>();
        query.parameters().forEach(parameter -> fields.add(field(parameter)));
        query.options().forEach(option -> fields.add(field(option)));
        if (query == Query.RANDOM_POINT) {
            fields.add(Field.optional(SEED, Long.class, "The same seed gives the same point.")
                    .with("format", "int64"));
        }
        return fields;
    }

    private static Field field(Parameter parameter) {
        Object schema = switch (parameter.kind()) {
            case VECTOR -> Vec3.class;
            case LENGTH -> Map.of("type", "number", "minimum", 0, "maximum", MapQueries.MAX_MAGNITUDE);
            case INTEGER -> Integer.class;
            case DIRECTION -> Heading.class;
            case FLAG -> Boolean.class;
            case TEXT -> String.class;
            case COSTS -> COSTS;
        };
        return new Field(parameter.name(), schema, parameter.required(), parameter.description(), Map.of());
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
