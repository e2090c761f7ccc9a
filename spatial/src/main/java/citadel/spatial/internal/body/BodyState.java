package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.movement.BodyOptions;
import org.jspecify.annotations.Nullable;

/** Where a body is and what it stands on, as {@link GroundMove} and {@link AirMove} change them. */
final class BodyState {
    /** If the body is closer than this to a solid, rounding could let the edge at a seam block it. In skins. */
    private static final double TOO_CLOSE = 0.6;

    final Probe probe;
    final GroundSupport support;
    final Vec3 up;

    Vec3 position;
    Vec3 velocity;
    /** The normal of the plane that it walks along, or null in the air. */
    @Nullable
    Vec3 floor;
    /** The height of what it stands on. */
    double level;
    /** Whether a collision has reduced its velocity in this step. */
    boolean blocked;
    /** What it last stood on, as in {@link ShapeContact#obstacle}. */
    long carrier;
    /** Whether it has met a solid actor in this step. */
    boolean metActor;

    BodyState(Probe probe, BodyOptions options, Vec3 position, Vec3 velocity) {
        this.probe = probe;
        this.support = new GroundSupport(probe, options);
        this.up = probe.collision().frame().up().direction();
        this.position = position;
        this.velocity = velocity;
    }

    /** Makes as much of a move as it can, and returns what stopped it. */
    @Nullable
    ShapeContact go(Vec3 move) {
        ShapeContact contact = probe.sweep(position, move);
        position = position.plus(contact == null ? move : move.times(contact.fraction()));
        metActor |= contact != null && contact.obstacle() < 0;
        if (contact != null && contact.gap() < TOO_CLOSE * probe.skin()) {
            position = probe.advance(position, contact.normal().times(probe.skin() - contact.gap()));
        }
        return contact;
    }

    void standOn(ShapeContact contact) {
        floor = support.isWalkable(contact.normal()) ? contact.normal() : up;
        level = contact.point().dot(up);
        carrier = contact.obstacle();
    }

    /**
     * Moves down by up to {@code reach} on to support that is no lower than {@code lowest}, sliding past whatever
     * cannot hold the body. If there is no such support, the body stays where it is, in the air.
     */
    void settle(double reach, double lowest) {
        Vec3 start = position;
        Vec3 move = up.times(-reach);
        Vec3 earlier = null;
        for (int leg = 0; leg < 4; leg++) {
            ShapeContact contact = go(move);
            if (contact == null || contact.point().dot(up) < lowest) {
                break;
            }
            if (floor == null ? support.isWalkable(contact.normal()) : support.holds(contact, level)) {
                standOn(contact);
                return;
            }
            Vec3 rest = move.times(1 - contact.fraction());
            move = rest.without(contact.normal());
            if (earlier != null && move.dot(earlier) < 0) {
                move = alongCrease(rest, earlier, contact.normal());
            }
            earlier = contact.normal();
        }
        position = start;
        floor = null;
    }

    /** Like {@link #settle}, for a floor that the body almost touches. */
    void touchDown() {
        settle(probe.shape().radius() / 30, Double.NEGATIVE_INFINITY);
    }

    /** Removes the part of a vector that goes into a surface. */
    static Vec3 clip(Vec3 vector, Vec3 normal) {
        return vector.dot(normal) < 0 ? vector.without(normal) : vector;
    }

    /** The part of a vector that runs along both of two surfaces. */
    static Vec3 alongCrease(Vec3 vector, Vec3 normal, Vec3 otherNormal) {
        Vec3 crease = normal.cross(otherNormal).unit();
        return crease.times(vector.dot(crease));
    }
}
