package citadel.engine.world;

import citadel.api.ArgumentException;
import citadel.api.MapQueries;
import citadel.map.Agent;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.spatial.Level;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.nav.Costs;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Checks on the values that game logic passes, in any language. Each returns the value or throws {@link ArgumentException}.
 * A "field" is a component of the record that the parameter holds, under the name that the manual gives it.
 */
public final class Checks {
    private static final double MAX = MapQueries.MAX_MAGNITUDE;
    private static final int MAX_LISTED_SURFACES = 20;
    private static final int MAX_QUOTED = 100;

    private Checks() {}

    public static Vec3 vector(String parameter, Vec3 vector) {
        if (!(Math.abs(vector.x()) <= MAX && Math.abs(vector.y()) <= MAX && Math.abs(vector.z()) <= MAX)) {
            throw new ArgumentException(parameter, "must have coordinates within 1e18 of 0, got " + vector);
        }
        return vector;
    }

    /** Returns the rotation scaled to a length of 1. */
    public static Rotation rotation(String parameter, Rotation rotation) {
        double length = Math.hypot(new Vec3(rotation.x(), rotation.y(), rotation.z()).length(), rotation.w());
        if (!(length > 0 && Double.isFinite(length))) {
            throw new ArgumentException(parameter, "a rotation needs finite parts that are not all 0");
        }
        return new Rotation(
                (float) (rotation.x() / length),
                (float) (rotation.y() / length),
                (float) (rotation.z() / length),
                (float) (rotation.w() / length));
    }

    /** A length that is longer than any level is cut to the largest that the geometry can work with. */
    public static double length(String parameter, double length) {
        if (!(length >= 0)) {
            throw new ArgumentException(parameter, "must not be negative");
        }
        return Math.min(length, MAX);
    }

    public static double finite(String parameter, String field, double value) {
        require(Math.abs(value) <= MAX, parameter, field, "a number within 1e18 of 0", value);
        return value;
    }

    public static double positive(String parameter, String field, double value) {
        require(finite(parameter, field, value) > 0, parameter, field, "above 0", value);
        return value;
    }

    public static double notNegative(String parameter, String field, double value) {
        if (finite(parameter, field, value) < 0) {
            throw new ArgumentException(parameter, field + " must not be negative");
        }
        return value;
    }

    public static double within(String parameter, String field, double value, double min, double max) {
        if (finite(parameter, field, value) < min || value > max) {
            require(false, parameter, field, "from " + text(min) + " to " + text(max), value);
        }
        return value;
    }

    /** Infinity passes, and means no limit. */
    public static double limit(String parameter, String field, double value) {
        if (!(value >= 0)) {
            throw new ArgumentException(parameter, field + " must be a number, and not negative");
        }
        return value;
    }

    public static void require(boolean holds, String parameter, String field, String expected, double value) {
        if (!holds) {
            throw new ArgumentException(parameter, field + " must be " + expected + ", got " + text(value));
        }
    }

    public static Agent agent(String parameter, Level level, String name) {
        Agent agent = level.agent(name);
        if (agent == null) {
            String shown = name.length() > MAX_QUOTED ? name.substring(0, MAX_QUOTED) + "..." : name;
            throw new ArgumentException(
                    parameter, "the map has no agent '" + shown + "'; it has " + String.join(", ", level.agentNames()));
        }
        return agent;
    }

    /** The costs among the parameter {@code options}. */
    public static Costs costs(Level level, Map<String, Double> costs) {
        if (costs.isEmpty()) {
            return Costs.OF_THE_MAP;
        }
        String problem = level.rules().whyUnsupported(MovementRules.Feature.COSTS);
        if (problem != null) {
            throw badCosts(problem);
        }
        List<String> surfaces = level.map().surfaces().names();
        costs.forEach((surface, cost) -> {
            if (!surfaces.contains(surface)) {
                throw badCosts("the map has no surface '" + surface + "'; it has " + listOf(surfaces));
            }
            if (cost != Costs.FORBIDDEN && !WalkRules.isValidCost(cost)) {
                throw badCosts(surface + " must be a number from 0.0001 to 10000, or false");
            }
        });
        return new Costs(costs);
    }

    private static ArgumentException badCosts(String problem) {
        return new ArgumentException("options", "costs: " + problem);
    }

    private static String listOf(List<String> names) {
        String some = String.join(", ", names.subList(0, Math.min(names.size(), MAX_LISTED_SURFACES)));
        return names.isEmpty() ? "none" : some + (names.size() > MAX_LISTED_SURFACES ? " and more" : "");
    }

    /** Writes a whole number in full, and any other to 14 digits, so that 0.01 * 0.3 reads as 0.003. */
    private static String text(double number) {
        if (number == (long) number) {
            return Long.toString((long) number);
        }
        return String.format(Locale.ROOT, "%.14g", number).replaceFirst("(\\.\\d*?[1-9])0*(?=e|$)|\\.0+(?=e|$)", "$1");
    }
}
