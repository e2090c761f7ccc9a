package citadel.spatial.internal.path;

import citadel.spatial.internal.mesh.IntMap;
import java.util.ArrayList;
import java.util.List;

/** What a {@link RoomSearch} keeps beside the steps of its {@link GateSearch}. Scratch space for one thread. */
final class RoomSearchState {
    /** The extra data of a step that was reached by walking over polygons. */
    static final class Detail {
        /** The half-edge that the step enters by, or the index of the link direction that it takes. */
        int subject;

        /** The step's index in {@link BestCrossings}. */
        int place;

        /** The funnel's nodes at the ends of the portal, and what it cost to get to the funnel's root. */
        int left;

        int right;
        float toRoot;

        /** The root, if it lies on the portal of the step before; or else {@link FunnelTree#NONE}. */
        int freshRoot;
    }

    final FunnelTree tree = new FunnelTree();
    final FloodFill flood = new FloodFill();

    private final IntMap numbers = new IntMap();
    private final List<Detail> details = new ArrayList<>();

    void clear() {
        tree.clear();
        numbers.clear();
    }

    /** Numbers keys from 0, in the order they are first seen. */
    int number(int key) {
        int number = numbers.get(key);
        if (number == IntMap.ABSENT) {
            number = numbers.size();
            numbers.put(key, number);
        }
        return number;
    }

    Detail of(int step) {
        while (details.size() <= step) {
            details.add(new Detail());
        }
        return details.get(step);
    }
}
