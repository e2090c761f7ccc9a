package citadel.api.query;

import citadel.api.MapQueries;
import citadel.api.PathOptions;
import citadel.api.query.Query.Parameter;
import citadel.map.Vec3;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One query's input, as a script or an HTTP client wrote it. A method that finds a value missing or of the wrong type
 * throws its caller's kind of error. Ranges are checked later, by {@link MapQueries}.
 */
public interface Arguments {
    /** Whether the parameter or option was given. */
    boolean has(Parameter parameter);

    Vec3 vector(Parameter parameter);

    double number(Parameter parameter);

    /** Its value as text, or null if it is absent. */
    @Nullable
    String text(Parameter parameter);

    /** Its value as a Boolean, or false if it is absent. */
    boolean flag(Parameter parameter);

    /** Its costs by surface, or none if it is absent. False is {@link PathOptions#FORBIDDEN}, and any other non-number NaN. */
    Map<String, Double> costs(Parameter parameter);

    /** The source of random points. */
    RandomGenerator random();
}
