package citadel.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link Npc} carries out an order. Start from {@link #DEFAULT}, since later versions may add components.
 *
 * @param speed horizontal, in map units a second; null for the speed that it was spawned with
 * @param costs as in {@link PathOptions}. They choose the route, and do not slow the NPC.
 * @param partial whether it goes as near as it can to a goal that has no route; a patrol ignores this
 * @param surf whether it may enter the water of a layered grid
 * @param distance how far a follower stays from its leader, centre to centre; null for twice the sum of their radii
 * @param waitSeconds how long a patrol pauses at each waypoint
 */
public record OrderOptions(
        @Nullable Double speed,
        Map<String, Double> costs,
        boolean partial,
        boolean surf,
        @Nullable Double distance,
        double waitSeconds) {
    /** On foot at its own speed and the map's own costs, with whole routes only and no pauses. */
    public static final OrderOptions DEFAULT = new OrderOptions(null, Map.of(), false, false, null, 0);

    public OrderOptions {
        costs = PathOptions.copyOf(costs);
    }

    /** Sets {@link #speed()}, which must be above 0. */
    public OrderOptions withSpeed(double speed) {
        return new OrderOptions(speed, costs, partial, surf, distance, waitSeconds);
    }

    /** Sets one surface's cost, as {@link PathOptions#withCost} does. */
    public OrderOptions withCost(String surface, double cost) {
        return new OrderOptions(speed, PathOptions.plus(costs, surface, cost), partial, surf, distance, waitSeconds);
    }

    public OrderOptions withPartial(boolean partial) {
        return new OrderOptions(speed, costs, partial, surf, distance, waitSeconds);
    }

    public OrderOptions withSurf(boolean surf) {
        return new OrderOptions(speed, costs, partial, surf, distance, waitSeconds);
    }

    public OrderOptions withDistance(double distance) {
        return new OrderOptions(speed, costs, partial, surf, distance, waitSeconds);
    }

    public OrderOptions withWait(double waitSeconds) {
        return new OrderOptions(speed, costs, partial, surf, distance, waitSeconds);
    }
}
