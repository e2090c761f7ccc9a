package citadel.cook.godot.scene2d;

import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Value;
import citadel.map.MapException;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/**
 * Where a node lies in its physics world.
 *
 * @param size what the anchors of a child Control are fractions of
 * @param viewport the size of the window or the nearest SubViewport
 * @param isArranged whether a container moves it, or a node above it, while the game runs
 * @param scrolls whether it moves with the camera
 */
public record Placement2D(
        Matrix3x2dc world,
        Vector2dc size,
        Vector2dc viewport,
        boolean isContainer,
        boolean isArranged,
        boolean scrolls) {
    private static final Matrix3x2dc IDENTITY = new Matrix3x2d();
    private static final Vector2dc NO_SIZE = new Vector2d();
    private static final int DEFAULT_VIEWPORT = 512;

    public static Placement2D origin(Vector2dc viewport) {
        return new Placement2D(IDENTITY, viewport, viewport, false, false, false);
    }

    /** The parent of a scene that a tile map at this place paints as a tile. */
    public Placement2D inCell(Matrix3x2dc cell) {
        return new Placement2D(cell, NO_SIZE, viewport, false, isArranged, scrolls);
    }

    /** The placement of a child. */
    public Placement2D enter(SceneNode node) throws MapException {
        if (node.type().equals("SubViewport")) {
            Value given = node.value("size");
            int[] pixels = given.isPresent() ? Variants.ints(given) : new int[0];
            return origin(pixels.length == 2 ? new Vector2d(pixels[0], pixels[1]) : new Vector2d(DEFAULT_VIEWPORT));
        }
        Placement2D parent = node.flag("top_level") ? origin(viewport) : this;
        if (Transforms2D.isControl(node)) {
            Transforms2D.Box box = Transforms2D.Box.of(node, parent.size);
            return new Placement2D(
                    new Matrix3x2d(parent.world).mul(Transforms2D.ofControl(node, box)),
                    box.size(),
                    viewport,
                    node.type().endsWith("Container"),
                    parent.isArranged || parent.isContainer,
                    parent.scrolls);
        }
        if (Transforms2D.isNode2D(node)) {
            Matrix3x2d placed = new Matrix3x2d(parent.world).mul(Transforms2D.ofNode2D(node));
            return new Placement2D(
                    placed, NO_SIZE, viewport, false, parent.isArranged, parent.scrolls || scrolls(node));
        }
        // Any other node has no place. The transform of a CanvasLayer moves what is drawn, but not what collides.
        return origin(viewport);
    }

    private static boolean scrolls(SceneNode node) throws MapException {
        return node.type().equals("ParallaxLayer")
                || (node.type().equals("Parallax2D")
                        && !(Transforms2D.vector(node.value("scroll_scale"), 1, 1)
                                        .equals(1, 1)
                                && Transforms2D.vector(node.value("autoscroll"), 0, 0)
                                        .equals(0, 0)));
    }
}
