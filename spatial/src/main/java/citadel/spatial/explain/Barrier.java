package citadel.spatial.explain;

import java.util.List;

/**
 * A place where two islands are near each other but not joined.
 *
 * @param span from the first island to the second, or across a narrow opening
 * @param causes never empty; the most serious comes first
 * @param severity how much would have to change, for ranking barriers; about 1 if the agent very nearly passes
 */
public record Barrier(int fromIsland, int toIsland, Segment span, List<Cause> causes, double severity) {
    Barrier reversed() {
        return new Barrier(toIsland, fromIsland, span.reversed(), causes, severity);
    }
}
