package citadel.cook.godot.csg;

import citadel.cook.geometry.Triangulator;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.Objects;

/** Reads the polygons that nodes extrude, and triangulates each once. Not thread-safe. */
public final class CsgPolygons {
    /**
     * A polygon.
     *
     * @param corners x, y pairs
     * @param cap triangles of corner numbers, in the polygon's winding; none if it has under three corners
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Outline(double[] corners, int[] cap) {}

    private final Cache<Object, Outline> read = new Cache<>();

    public Outline of(SceneNode node, Value polygon) throws MapException {
        return read.get(Objects.requireNonNull(polygon.content()), () -> {
            double[] corners = Variants.outline(polygon);
            if (corners.length > 2 * Triangulator.MAX_CORNERS) {
                throw polygon.error("has more than the limit of 10,000 corners; simplify it");
            }
            int[] cap = corners.length < 6
                    ? new int[0]
                    : Triangulator.triangulate(corners)
                            .orElseThrow(() -> node.error("its polygon crosses itself; correct it"));
            return new Outline(corners, cap);
        });
    }
}
