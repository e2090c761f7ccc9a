package citadel.engine.world;

import citadel.map.Vec3;
import java.util.List;

/** The space that a marker takes up. Immutable. */
interface Volume {
    /** A part of a move that is inside, in fractions of the move. It ends at 1 only if the move ends inside. */
    record Span(double from, double to) {}

    /** Where an upright axis of that height touches the volume while its middle moves between the points, in order. */
    List<Span> clip(Vec3 start, Vec3 end, double height);

    /** Writes the box round it, as a box tree takes it. */
    void writeBounds(float[] boxes, int at);
}
