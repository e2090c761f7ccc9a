package citadel.spatial.nav;

import java.util.Map;

/**
 * Surface costs for one query, which override the map's. Immutable.
 *
 * @param bySurface the cost of a unit of length on each named surface: above 0, or {@link #FORBIDDEN}
 */
public record Costs(Map<String, Double> bySurface) {
    /** No overrides: the map's own costs apply. */
    public static final Costs OF_THE_MAP = new Costs(Map.of());

    /** The cost of a surface that a route may leave, but never enters. */
    public static final double FORBIDDEN = Double.POSITIVE_INFINITY;

    public Costs {
        bySurface = Map.copyOf(bySurface);
    }
}
