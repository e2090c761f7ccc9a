package citadel.map;

/**
 * A connection between two places that is not a walk: a jump, a ladder or a teleporter.
 *
 * @param cost the cost of each unit of its straight length, where plain ground costs 1; 0 suits a teleporter
 */
public record OffMeshLink(Vec3 from, Vec3 to, boolean twoWay, double cost) {
    /** The greatest factor for a link or a surface. Above it, single precision would lose the rest of a route. */
    public static final double MAX_COST = 10_000;

    public OffMeshLink {
        if (!from.isFinite() || !to.isFinite()) {
            throw new IllegalArgumentException("a link's ends must be finite");
        }
        if (!(cost >= 0 && cost <= MAX_COST)) {
            throw new IllegalArgumentException("a link's cost must be from 0 to " + (int) MAX_COST);
        }
    }
}
