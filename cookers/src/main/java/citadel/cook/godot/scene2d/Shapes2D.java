package citadel.cook.godot.scene2d;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.Triangulator;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.locationtech.jts.algorithm.ConvexHull;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Makes footprints of collision shapes. They are turned and scaled, and measured from the shape's own origin. */
final class Shapes2D {
    /** A corner makes four triangles, of the 10 million that a map may have. */
    private static final long MAX_CORNERS = 2_500_000;

    private static final String CORNERS = "corners of shapes, counting every instance";
    private static final int SEGMENTS_MODE = 1;

    private final ProjectLoader project;
    private final LimitedCount cornersRead = LimitedCount.of(MAX_CORNERS, CORNERS);
    private final LimitedCount cornersMade = LimitedCount.of(MAX_CORNERS, CORNERS);

    Shapes2D(ProjectLoader project) {
        this.project = project;
    }

    /** Of a CollisionShape2D or a CollisionPolygon2D that is not a world boundary. */
    List<WallFootprint> of(SceneNode node, Matrix3x2dc world) throws MapException {
        if (isFilledPolygon(node)) {
            return polygon(points(node.value("polygon")), world);
        }
        if (node.type().equals("CollisionPolygon2D")) {
            double[] corners = points(node.value("polygon"));
            double[] loop = new double[corners.length == 0 ? 0 : corners.length + 2];
            Arrays.setAll(loop, i -> corners[i % corners.length]);
            return counted(PlanShapes.line(Transforms2D.turned(loop, world)));
        }
        if (!node.value("shape").isPresent()) {
            return List.of();
        }
        FileSection shape = project.resource(node.value("shape"));
        return switch (shape.type()) {
            case "RectangleShape2D" -> {
                // Godot 4 still reads the half size that Godot 3 saved.
                Vector2d extents = Transforms2D.vector(shape.value("extents"), 10, 10);
                Vector2d size = Transforms2D.vector(shape.value("size"), 2 * extents.x, 2 * extents.y);
                yield box(size.x, size.y, 0, world);
            }
            case "CircleShape2D" -> {
                double radius = shape.value("radius").number(10);
                yield box(2 * radius, 2 * radius, radius, world);
            }
            case "CapsuleShape2D" -> {
                // Godot sets the height after the radius, and each setter adjusts the other value to fit.
                double radius = shape.value("radius").number(10);
                double height = shape.value("height").number(Math.max(30, 2 * radius));
                radius = Math.min(radius, height / 2);
                yield box(2 * radius, height, radius, world);
            }
            case "ConvexPolygonShape2D" -> polygon(hull(points(shape.value("points"))), world);
            case "ConcavePolygonShape2D" -> segments(points(shape.value("segments")), world);
            case "SegmentShape2D" -> {
                Vector2d a = Transforms2D.vector(shape.value("a"), 0, 0);
                Vector2d b = Transforms2D.vector(shape.value("b"), 0, 10);
                yield segments(new double[] {a.x, a.y, b.x, b.y}, world);
            }
            case "SeparationRayShape2D" -> List.of();
            default ->
                throw new UnresolvedException("its shape is a " + Messages.quote(shape.type()) + ", which is not read");
        };
    }

    static boolean isFilledPolygon(SceneNode node) throws MapException {
        return node.type().equals("CollisionPolygon2D")
                && node.value("build_mode").integer(0, 1, 0) != SEGMENTS_MODE;
    }

    /** Godot makes nothing of fewer than three corners. */
    List<WallFootprint> polygon(double[] corners, Matrix3x2dc world) throws MapException {
        return corners.length < 6 ? List.of() : counted(PlanShapes.polygon(Transforms2D.turned(corners, world)));
    }

    /** The x, y pairs of a PackedVector2Array, which may be absent. */
    double[] points(Value value) throws MapException {
        double[] points = Variants.outline(value);
        cornersRead.spend(points.length / 2);
        return points;
    }

    private List<WallFootprint> box(double width, double height, double radius, Matrix3x2dc world) throws MapException {
        if (width <= 0 && height <= 0) {
            return List.of();
        }
        if (width < 0 || height < 0) {
            throw new MapException("its shape has a negative size; correct it");
        }
        // A curve is cut into chords at the size that it has in the map.
        Vector2d scale = Transforms2D.scale(world);
        double zoom = radius == 0 ? 1 : Math.max(scale.x, scale.y);
        double[] outline = radius == 0
                ? WallFootprint.rectangle(width, height)
                : PlanShapes.roundedBox(width * zoom, height * zoom, radius * zoom, radius * zoom);
        Arrays.setAll(outline, i -> outline[i] - (i % 2 == 0 ? width : height) * zoom / 2);
        return polygon(outline, new Matrix3x2d(world).scale(1 / zoom));
    }

    private List<WallFootprint> segments(double[] ends, Matrix3x2dc world) throws MapException {
        List<WallFootprint> walls = new ArrayList<>();
        double[] turned = Transforms2D.turned(ends, world);
        for (int i = 0; i + 4 <= turned.length; i += 4) {
            walls.addAll(counted(PlanShapes.line(Arrays.copyOfRange(turned, i, i + 4))));
        }
        return walls;
    }

    private List<WallFootprint> counted(List<WallFootprint> footprints) throws MapException {
        for (WallFootprint footprint : footprints) {
            cornersMade.spend(footprint.ring().length - 1L);
        }
        return footprints;
    }

    private static double[] hull(double[] points) {
        Coordinate[] given = new Coordinate[points.length / 2];
        Arrays.setAll(given, i -> new Coordinate(points[2 * i], points[2 * i + 1]));
        Geometry hull = new ConvexHull(given, new GeometryFactory()).getConvexHull();
        return Triangulator.pairs(hull.getCoordinates());
    }
}
