package citadel.spatial.movement;

import citadel.map.Agent;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Shape;

/**
 * The shape and physics of a {@link Body}, in map units and seconds.
 *
 * @param gravity an acceleration against the up axis
 * @param buoyancy an acceleration along it
 * @param drag the share of its velocity that it loses in a second
 * @param maxSpeed a limit on the whole velocity; 0 holds it still
 * @param climb the highest step it takes
 * @param slope the steepest ground it stands on, in degrees, below 90
 */
public record BodyOptions(
        Shape shape, double gravity, double buoyancy, double drag, double maxSpeed, double climb, double slope) {

    /**
     * The defaults for a map. The body is a capsule of radius 0.3 m and height 0.9 m, or on a 2D map of the agent's
     * size. It climbs what the default agent climbs.
     */
    public static BodyOptions defaultFor(Collision collision) {
        double meter = collision.frame().unitsPerMeter();
        Agent agent = collision.agent();
        Shape shape = collision.isFlat()
                ? Shape.capsule(agent.radius(), agent.height())
                : Shape.capsule(0.3 * meter, 0.9 * meter);
        return new BodyOptions(shape, 9.8 * meter, 0, 0, 20 * meter, agent.climb(), agent.slope());
    }

    /** The net acceleration downwards. */
    public double weight() {
        return gravity - buoyancy;
    }
}
