package citadel.cook.godot.scene2d;

import citadel.cook.geometry.PlanShapes;
import citadel.cook.geometry.Triangulator;
import citadel.cook.geometry.WallFootprint;
import citadel.cook.godot.file.FileSection;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * A WorldBoundaryShape2D: a line, behind which everything is solid.
 *
 * @param point where the editor draws the line
 * @param normal points to the open side
 */
record Boundary(Vector2dc point, Vector2dc normal) {
    static Boundary of(FileSection shape, Matrix3x2dc world) throws MapException {
        Vector2d normal = Transforms2D.vector(shape.value("normal"), 0, -1);
        if (normal.lengthSquared() == 0) {
            throw new MapException("its world boundary has a normal of no length; give it a direction");
        }
        Vector2d point = new Vector2d(normal).mul(shape.value("distance").number(0) / normal.lengthSquared());
        // Under a skew or an uneven scale, only the direction of the line itself goes with the transform.
        Vector2d across = world.transformDirection(new Vector2d(normal).perpendicular())
                .perpendicular()
                .normalize();
        double sign = Math.signum(across.dot(world.transformDirection(normal)));
        return new Boundary(world.transformPosition(point), across.mul(sign));
    }

    /** The solid part of a box. */
    List<WallFootprint> within(Envelope box) throws MapException {
        Vector2d[] corners = {
            new Vector2d(box.getMinX(), box.getMinY()), new Vector2d(box.getMaxX(), box.getMinY()),
            new Vector2d(box.getMaxX(), box.getMaxY()), new Vector2d(box.getMinX(), box.getMaxY())
        };
        List<Coordinate> kept = new ArrayList<>();
        for (int i = 0; i < corners.length; i++) {
            Vector2d from = corners[i];
            Vector2d to = corners[(i + 1) % corners.length];
            if (ahead(from) <= 0) {
                kept.add(new Coordinate(from.x, from.y));
            }
            if (ahead(from) * ahead(to) < 0) {
                Vector2d cut = new Vector2d(from).lerp(to, ahead(from) / (ahead(from) - ahead(to)));
                kept.add(new Coordinate(cut.x, cut.y));
            }
        }
        return kept.size() < 3 ? List.of() : PlanShapes.polygon(Triangulator.pairs(kept.toArray(Coordinate[]::new)));
    }

    private double ahead(Vector2dc other) {
        return new Vector2d(other).sub(point).dot(normal);
    }
}
