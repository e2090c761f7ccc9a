package citadel.engine.sync;

import citadel.engine.world.WorldState;
import citadel.map.Agent;
import citadel.spatial.body.MoveLimits;

/**
 * What a player may do. Lengths are in map units, and times in seconds.
 *
 * @param checks false to accept every move, and a shot from anywhere
 * @param reach how far from the middle of its body a player's shot may start
 * @param rewind the furthest that a player's shot looks into the past
 * @param viewDelay how far behind its newest snapshot the client draws the others
 */
public record PlayerLimits(
        boolean checks, MoveLimits body, Origin origin, double reach, double rewind, double viewDelay) {
    /** How long the actors' past is kept. */
    public static final double MAX_REWIND = 1;

    /** The point of the body that a client reports. */
    public enum Origin {
        /** Told by how high it stands above the ground. */
        AUTO,
        FEET,
        CENTER
    }

    static PlayerLimits defaultFor(WorldState world) {
        Agent agent = world.defaultAgent();
        MoveLimits body = new MoveLimits(
                MoveLimits.DEFAULT_SPEED * world.frame().unitsPerMeter(), agent.radius(), agent.height());
        return new PlayerLimits(true, body, Origin.AUTO, agent.height() + agent.radius(), 0.5, 0);
    }
}
