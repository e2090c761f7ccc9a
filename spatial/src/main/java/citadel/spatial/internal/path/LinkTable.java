package citadel.spatial.internal.path;

import citadel.map.IntList;
import citadel.spatial.internal.mesh.IntMap;
import citadel.spatial.internal.mesh.Planar;
import java.util.ArrayList;
import java.util.List;

/**
 * The off-mesh links on one version of a mesh, indexed by where they start and land. Only a room's table grows after it
 * is first used.
 */
public final class LinkTable {
    static final int NONE = IntMap.ABSENT;

    /**
     * One direction of a link.
     *
     * @param cost as a length in navigation units
     */
    public record Way(LinkEnd from, LinkEnd to, float cost) {}

    /** Lists the ways that share a key. */
    static final class Index {
        private final IntMap first = new IntMap();
        private final IntList next = new IntList();

        int first(int key) {
            return first.get(key);
        }

        int next(int way) {
            return next.get(way);
        }

        private void add(int key) {
            next.add(first.get(key));
            first.put(key, next.size() - 1);
        }
    }

    final Index byEntryPolygon = new Index();
    final Index byLandingPolygon = new Index();
    final Index byEntryIsland = new Index();

    private final List<Way> ways = new ArrayList<>();
    private final IntMap cells = new IntMap();
    private float leastPrice = 1;

    public void add(Way way) {
        ways.add(way);

        byEntryPolygon.add(way.from.polygon);
        byLandingPolygon.add(way.to.polygon);
        byEntryIsland.add(way.from.island);
        cells.put(way.from.cell, 1);
        cells.put(way.to.cell, 1);
        double span = Planar.distance(way.from.x, way.from.z, way.to.x, way.to.z);
        leastPrice = way.cost < leastPrice * span ? (float) (way.cost / span) : leastPrice;
    }

    int count() {
        return ways.size();
    }

    Way way(int index) {
        return ways.get(index);
    }

    boolean touchesCell(int cell) {
        return !ways.isEmpty() && cells.contains(cell);
    }

    /** The least that any link charges for a unit of distance in plan, and 1 at most. */
    float leastPrice() {
        return leastPrice;
    }
}
