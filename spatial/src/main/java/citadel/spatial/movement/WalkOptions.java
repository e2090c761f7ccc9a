package citadel.spatial.movement;

import citadel.spatial.nav.Costs;

/**
 * How a walker carries out an order.
 *
 * @param speed in map units a second, in plan
 * @param costs overrides the map's surface costs for its routes
 * @param partial whether to go as near as possible to a goal that has no route, before reporting it
 * @param surf whether it may cross the water of a layered grid
 */
public record WalkOptions(double speed, Costs costs, boolean partial, boolean surf) {
    public WalkOptions {
        if (!(speed > 0 && Double.isFinite(speed))) {
            throw new IllegalArgumentException("speed must be above 0");
        }
    }

    /** Walking at a speed, at the map's own costs, with no partial routes and no surfing. */
    public static WalkOptions at(double speed) {
        return new WalkOptions(speed, Costs.OF_THE_MAP, false, false);
    }

    /** Whether the other options give the same routes, which speed does not affect. */
    public boolean routesLike(WalkOptions other) {
        return partial == other.partial && surf == other.surf && costs.equals(other.costs);
    }
}
