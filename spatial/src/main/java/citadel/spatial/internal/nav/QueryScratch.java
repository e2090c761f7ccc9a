package citadel.spatial.internal.nav;

import citadel.spatial.internal.path.FloodFill;
import citadel.spatial.internal.path.PathFinder;

/** One thread's scratch space for queries. All maps and rooms share it, so that it does not grow with their number. */
final class QueryScratch {
    private static final ThreadLocal<QueryScratch> OF_THREAD = ThreadLocal.withInitial(QueryScratch::new);

    final Snap start = new Snap();
    final Snap goal = new Snap();
    final PathFinder finder = new PathFinder();
    final FloodFill flood = new FloodFill();

    static QueryScratch get() {
        return OF_THREAD.get();
    }
}
