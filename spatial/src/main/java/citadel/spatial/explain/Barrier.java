package citadel.spatial.explain;

import java.util.List;

/**
 * A place where two islands are near each other and not joined.
 *
 * @param causes never empty, the gravest first
 * @param severity how much would have to change, as a rank among barriers; about 1 if the agent very nearly passes
 */
public record Barrier(int fromIsland, int toIsland, Segment span, List<Cause> causes, double severity) {
    Barrier reversed() {
        return new Barrier(toIsland, fromIsland, span.reversed(), causes, severity);
    }
}
