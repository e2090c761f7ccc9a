package citadel.cook.solid.csg;

import citadel.cook.solid.Box;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;

/**
 * A bounding box tree over facets. A node is split only after several searches, since a small operand searches a large
 * solid too seldom to repay a full tree. Not thread-safe.
 */
final class FacetTree {
    private static final int LEAF_FACETS = 8;
    private static final int SEARCHES_BEFORE_DIVIDING = 2;
    private static final int MAX_DEPTH = 40;

    final Box box;
    private final int depth;
    private List<Facet> facets;
    private List<FacetTree> halves = List.of();
    private int searches;

    FacetTree(List<Facet> facets, int depth) {
        this.facets = facets;
        this.depth = depth;
        this.box = Box.nothing();
        for (Facet facet : facets) {
            box.min().min(facet.box.min());
            box.max().max(facet.box.max());
        }
    }

    /** Adds the facets whose boxes pass a test, which must pass any box around such a box too. */
    void find(Predicate<Box> test, List<Facet> found, CsgWorkLimit workLimit) throws MapException {
        if (!test.test(box)) {
            return;
        }
        workLimit.spend(facets.size() + 2L);
        if (searches++ == SEARCHES_BEFORE_DIVIDING && facets.size() > LEAF_FACETS && depth < MAX_DEPTH) {
            divide();
        }
        for (Facet facet : facets) {
            if (test.test(facet.box)) {
                found.add(facet);
            }
        }
        for (FacetTree half : halves) {
            half.find(test, found, workLimit);
        }
    }

    private void divide() {
        Box middles = Box.nothing();
        Vector3d middle = new Vector3d();
        facets.forEach(facet ->
                middles.add(middle.set(facet.box.min()).add(facet.box.max()).div(2)));
        int axis = middles.size().maxComponent();
        double border = middles.middle(axis);
        List<Facet> low = new ArrayList<>();
        List<Facet> high = new ArrayList<>();
        facets.forEach(facet -> (facet.box.middle(axis) < border ? low : high).add(facet));
        if (!low.isEmpty() && !high.isEmpty()) {
            halves = List.of(new FacetTree(low, depth + 1), new FacetTree(high, depth + 1));
            facets = List.of();
        }
    }
}
