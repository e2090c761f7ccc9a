package citadel.spatial.internal.nav;

import citadel.spatial.internal.path.Flood;
import citadel.spatial.internal.path.PathFinder;

/** One thread's scratch space for queries. All maps and rooms share it, so that it does not grow with their number. */
final class Scratch {
    private static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(Scratch::new);

    final Snap start = new Snap();
    final Snap goal = new Snap();
    final PathFinder finder = new PathFinder();
    final Flood flood = new Flood();

    static Scratch get() {
        return OF_THREAD.get();
    }
}
