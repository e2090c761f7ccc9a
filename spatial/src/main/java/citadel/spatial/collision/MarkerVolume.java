package citadel.spatial.collision;

import citadel.map.Bounds;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex.Span;
import java.util.List;

/** The shape of a marker that has a size. Immutable. */
interface MarkerVolume {
    /**
     * Returns the parts of a move, in order, during which an upright axis of that height touches the volume. The points
     * are the axis's middle.
     */
    List<Span> clip(Vec3 start, Vec3 end, double height);

    Bounds bounds();
}
