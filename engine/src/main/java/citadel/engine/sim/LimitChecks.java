package citadel.engine.sim;

import citadel.api.Actor;
import citadel.api.ArgumentException;
import citadel.api.PlayerLimits;
import citadel.engine.world.Checks;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the {@link PlayerLimits} that game logic sets. */
final class LimitChecks {
    private static final String LIMITS = "limits";

    private LimitChecks() {}

    /** Null passes, since it restores the defaults. */
    static void check(@Nullable PlayerLimits limits) {
        if (limits == null) {
            return;
        }
        Objects.requireNonNull(limits.movement());
        Objects.requireNonNull(limits.origin());
        Checks.limit(LIMITS, "speed", limits.speed());
        Checks.notNegative(LIMITS, "jump", limits.jump());
        Checks.positive(LIMITS, "gravity", limits.gravity());
        Checks.within(LIMITS, "air_jumps", limits.airJumps(), 0, PlayerLimits.MAX_AIR_JUMPS);
        Checks.positive(LIMITS, "radius", limits.radius());
        Checks.positive(LIMITS, "height", limits.height());
        Checks.limit(LIMITS, "reach", limits.reach());
        seconds("lag", limits.lag(), PlayerLimits.MAX_LAG);
        seconds("rewind", limits.rewind(), PlayerLimits.MAX_REWIND);
        seconds("view_delay", limits.viewDelay(), PlayerLimits.MAX_REWIND);
        List<Integer> archetypes = limits.archetypes();
        if (archetypes != null) {
            if (archetypes.isEmpty()) {
                throw new ArgumentException(LIMITS, "archetypes must list at least one");
            }
            archetypes.forEach(archetype -> Checks.within(LIMITS, "archetypes", archetype, 0, Actor.MAX_ARCHETYPE));
        }
    }

    private static void seconds(String field, double seconds, double most) {
        if (Checks.limit(LIMITS, field, seconds) > most) {
            throw new ArgumentException(LIMITS, field + " is in seconds, and must be at most " + (int) most);
        }
    }
}
