package citadel.api;

import citadel.map.Agent;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Who walks a path, and how it is chosen. Start from {@link #DEFAULT}, since later versions may add components.
 *
 * <pre>{@code
 * world.findPath(start, goal, PathOptions.DEFAULT.withAgent("troll").withCost("Mud", 4))
 * }</pre>
 *
 * @param agent one of the map's agent sizes
 * @param costs what a unit of length counts for on each named surface, in place of the map's own cost
 * @param partial whether a goal that cannot be reached gives a route to the nearest place that can
 * @param surf whether the walker may enter the water of a layered grid; an error on any other map
 */
public record PathOptions(String agent, Map<String, Double> costs, boolean partial, boolean surf) {
    /** The default agent on foot, at the map's own costs, with whole routes only. */
    public static final PathOptions DEFAULT = new PathOptions(Agent.DEFAULT_NAME, Map.of(), false, false);

    /** The cost of a surface that a route may leave but never enter. */
    public static final double FORBIDDEN = Double.POSITIVE_INFINITY;

    public PathOptions {
        costs = copyOf(costs);
    }

    /** For another of the map's agent sizes. */
    public PathOptions withAgent(String agent) {
        return new PathOptions(agent, costs, partial, surf);
    }

    /** Sets one surface's cost: from 0.0001 to 10,000 where plain ground is 1, or {@link #FORBIDDEN}. */
    public PathOptions withCost(String surface, double cost) {
        return new PathOptions(agent, plus(costs, surface, cost), partial, surf);
    }

    public PathOptions withPartial(boolean partial) {
        return new PathOptions(agent, costs, partial, surf);
    }

    public PathOptions withSurf(boolean surf) {
        return new PathOptions(agent, costs, partial, surf);
    }

    /** The names are not checked yet, and {@code Map.copyOf} takes quadratic time on names whose hashes collide. */
    static Map<String, Double> copyOf(Map<String, Double> costs) {
        return costs.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(costs));
    }

    static Map<String, Double> plus(Map<String, Double> costs, String surface, double cost) {
        Map<String, Double> more = new LinkedHashMap<>(costs);
        more.put(surface, cost);
        return more;
    }
}
