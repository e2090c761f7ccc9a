package citadel.spatial.internal.collision;

import citadel.map.Vec3;
import citadel.spatial.collision.Shape;
import org.jspecify.annotations.Nullable;

/**
 * A shape that is moved around a level. It stops a thin skin away from what it meets, so that it can slide on along
 * that surface and over its seams.
 *
 * @param onGround whether the ground of a 2D map is solid for it
 * @param ignoreOverlapsAt see {@link #ignoringOverlapsAt}
 * @param actor see {@link #meetingActors}; {@link #NO_ACTORS} if it meets none
 */
public record Probe(
        LevelCollision collision,
        Shape shape,
        boolean onGround,
        @Nullable Vec3 ignoreOverlapsAt,
        int actor) {
    /** The {@link #actor} of a probe that passes through solid actors. */
    public static final int NO_ACTORS = -1;

    private static final double SKIN_RADII = 1e-3;

    public Probe(LevelCollision collision, Shape shape, boolean onGround) {
        this(collision, shape, onGround, null, NO_ACTORS);
    }

    /** Returns a probe that ignores the obstacles which it overlaps at a place, such as a door that closed on it. */
    public Probe ignoringOverlapsAt(Vec3 centre) {
        return new Probe(collision, shape, onGround, centre, actor);
    }

    /** A probe of the same solids with another shape. */
    public Probe withShape(Shape other) {
        return new Probe(collision, other, onGround, ignoreOverlapsAt, actor);
    }

    /** Returns a probe that solid actors block too, except for the one with this id, which may be 0 for none. */
    public Probe meetingActors(int self) {
        return new Probe(collision, shape, onGround, ignoreOverlapsAt, self);
    }

    /** The same probe in another view of the room, such as {@link LevelCollision#ago}. */
    public Probe in(LevelCollision view) {
        return new Probe(view, shape, onGround, ignoreOverlapsAt, actor);
    }

    /** The gap at which the shape is stopped. A move that only grazes a solid may leave as little as half of it. */
    public double skin() {
        return SKIN_RADII * shape.radius();
    }

    /** Returns the first solid in the way. One that the shape already overlaps blocks only a move further in. */
    public @Nullable ShapeContact sweep(Vec3 centre, Vec3 displacement) {
        return displacement.isZero() ? null : run(centre, displacement, skin() / 2);
    }

    /** Where the centre ends up when the shape goes as far as it can. */
    public Vec3 advance(Vec3 centre, Vec3 displacement) {
        ShapeContact contact = sweep(centre, displacement);
        return centre.plus(contact == null ? displacement : displacement.times(contact.fraction()));
    }

    /** The solid that the shape overlaps most, or is much less than a skin from. */
    public @Nullable ShapeContact overlap(Vec3 centre) {
        return run(centre, Vec3.ZERO, skin() / 4);
    }

    private @Nullable ShapeContact run(Vec3 centre, Vec3 displacement, double blockAt) {
        ShapeQuery query = new ShapeQuery(collision.frame().up(), shape, centre, displacement, skin(), blockAt);
        return collision.run(query, onGround, ignoreOverlapsAt, actor);
    }
}
