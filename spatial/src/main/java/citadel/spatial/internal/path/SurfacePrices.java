package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.BakedMesh;
import java.util.List;
import java.util.Map;

/**
 * The <i>price</i> of each surface of one navmesh: the cost of a unit of length on it. Polygon numbers are those of the
 * shared mesh. Immutable.
 */
public final class SurfacePrices {
    /** The price of forbidden ground for a walker who starts on it. It is high, so the route leaves by a short way. */
    private static final float FORBIDDEN_PRICE = 100;

    private final BakedMesh surface;
    private final float[] bySurface;

    /** The {@link #bit} of each surface whose price is not 1. */
    private final long priced;

    private final float least;
    private final boolean forbidsAny;

    /** Takes a factor above 0 for some surfaces; an infinite one forbids entry. */
    public SurfacePrices(BakedMesh surface, Map<String, Double> costs) {
        this.surface = surface;
        List<String> names = surface.surfaceNames();
        bySurface = new float[names.size() + 1];
        bySurface[0] = 1;
        long bits = 0;
        float cheapest = 1;
        for (int id = 1; id < bySurface.length; id++) {
            bySurface[id] = costs.getOrDefault(names.get(id - 1), 1.0).floatValue();
            bits |= bySurface[id] == 1 ? 0 : bit(id);
            cheapest = Math.min(cheapest, bySurface[id]);
        }
        priced = bits;
        least = cheapest;
        forbidsAny = costs.containsValue(Double.POSITIVE_INFINITY);
    }

    /** With more than 64 surfaces, some share a bit. That only makes a search examine more cells than it needs to. */
    static long bit(int surfaceId) {
        return 1L << surfaceId;
    }

    boolean isPlain() {
        return priced == 0;
    }

    boolean mayApplyTo(long surfaceBits) {
        return (priced & surfaceBits) != 0;
    }

    boolean forbidsAny() {
        return forbidsAny;
    }

    float least() {
        return least;
    }

    float of(int polygon) {
        if (priced == 0) {
            return 1;
        }
        float price = bySurface[surface.surfaceOf(polygon)];
        return price == Float.POSITIVE_INFINITY ? FORBIDDEN_PRICE : price;
    }

    boolean allowsStep(int from, int to) {
        return priced == 0
                || bySurface[surface.surfaceOf(to)] != Float.POSITIVE_INFINITY
                || surface.surfaceOf(from) == surface.surfaceOf(to);
    }
}
