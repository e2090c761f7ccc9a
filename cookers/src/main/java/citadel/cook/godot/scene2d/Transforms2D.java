package citadel.cook.godot.scene2d;

import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.List;
import java.util.Set;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** Works out where a Node2D or a Control lies in its parent. */
public final class Transforms2D {
    /** The descendants of Node2D whose names do not say so. */
    private static final Set<String> ALSO_NODE_2D = Set.of(
            "TileMap",
            "TileMapLayer",
            "ParallaxLayer",
            "CanvasGroup",
            "CanvasModulate",
            "BackBufferCopy",
            "TouchScreenButton");

    private static final List<String> CONTROL_ENDINGS =
            List.of("Control", "Container", "Panel", "Rect", "Label", "Button", "Bar", "Edit", "Slider");

    private Transforms2D() {}

    /** An add-on's class counts if it has 2D in its name or a 2D position. */
    public static boolean isNode2D(SceneNode node) {
        String type = node.type();
        Value position = node.get("position");
        return (type.contains("2D") && !type.equals("NavigationAgent2D"))
                || ALSO_NODE_2D.contains(type)
                || (position != null && position.tag().equals("Vector2"));
    }

    public static boolean isControl(SceneNode node) {
        return CONTROL_ENDINGS.stream().anyMatch(node.type()::endsWith)
                || node.get("layout_mode") != null
                || node.get("offset_right") != null;
    }

    /** The editor writes the parts; tools that write scenes also use {@code transform} and degrees. */
    public static Matrix3x2d ofNode2D(SceneNode node) throws MapException {
        if (node.value("transform").isPresent()) {
            float[] m = Variants.vector(node.value("transform"), "Transform2D", 6);
            return new Matrix3x2d(m[0], m[1], m[2], m[3], m[4], m[5]);
        }
        return fromParts(
                node, vector(node.value("position"), 0, 0), node.value("skew").number(0));
    }

    /** The rectangle of a Control, as its anchors and offsets give it in a parent of this size. */
    public record Box(Vector2dc corner, Vector2dc size) {
        public static Box of(SceneNode control, Vector2dc parent) throws MapException {
            Vector2d corner = new Vector2d(side(control, "left", parent.x()), side(control, "top", parent.y()));
            Vector2d end = new Vector2d(side(control, "right", parent.x()), side(control, "bottom", parent.y()));
            return new Box(corner, end.sub(corner).max(vector(control.value("custom_minimum_size"), 0, 0)));
        }

        private static double side(SceneNode control, String side, double extent) throws MapException {
            return control.value("anchor_" + side).number(0) * extent
                    + control.value("offset_" + side).number(0);
        }
    }

    /** A Control turns and scales about its pivot. */
    static Matrix3x2d ofControl(SceneNode node, Box box) throws MapException {
        Vector2d pivot = vector(node.value("pivot_offset_ratio"), 0, 0)
                .mul(box.size())
                .add(vector(node.value("pivot_offset"), 0, 0));
        return fromParts(node, new Vector2d(box.corner()).add(pivot), 0).translate(-pivot.x, -pivot.y);
    }

    private static Matrix3x2d fromParts(SceneNode node, Vector2dc position, double skew) throws MapException {
        double angle = node.value("rotation")
                .number(Math.toRadians(node.value("rotation_degrees").number(0)));
        Vector2d scale = vector(node.value("scale"), 1, 1);
        return new Matrix3x2d(
                StrictMath.cos(angle) * scale.x,
                StrictMath.sin(angle) * scale.x,
                -StrictMath.sin(angle + skew) * scale.y,
                StrictMath.cos(angle + skew) * scale.y,
                position.x(),
                position.y());
    }

    /** A Vector2, or (x, y) if it is absent. */
    public static Vector2d vector(Value value, double x, double y) throws MapException {
        return value.isPresent() ? new Vector2d(Variants.vector(value, "Vector2", 2)) : new Vector2d(x, y);
    }

    /** Turns, scales and slants x, y pairs as the transform does, but does not move them. */
    static double[] turned(double[] points, Matrix3x2dc transform) {
        double[] turned = new double[points.length];
        for (int i = 0; i < points.length; i += 2) {
            turned[i] = transform.m00() * points[i] + transform.m10() * points[i + 1];
            turned[i + 1] = transform.m01() * points[i] + transform.m11() * points[i + 1];
        }
        return turned;
    }

    /** The lengths of its two axes. */
    static Vector2d scale(Matrix3x2dc transform) {
        return new Vector2d(
                Vector2d.length(transform.m00(), transform.m01()), Vector2d.length(transform.m10(), transform.m11()));
    }

    /** Whether it squeezes everything into a line or a point. */
    public static boolean isSingular(Matrix3x2dc transform) {
        Vector2d scale = scale(transform);
        // Godot saves a scale of 0 as 0.00001.
        return Math.min(scale.x, scale.y) < 2e-5 || Math.abs(transform.determinant()) < 1e-6 * scale.x * scale.y;
    }
}
