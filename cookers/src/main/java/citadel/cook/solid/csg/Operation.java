package citadel.cook.solid.csg;

import citadel.cook.solid.csg.Clipper.Containment;

/** A boolean operation, defined by which pieces of each operand's faces it keeps. */
public enum Operation {
    UNION,
    DIFFERENCE,
    INTERSECTION;

    /** Where two faces coincide, it is the first operand's that stays. */
    boolean keepsOfFirst(Containment position) {
        return switch (this) {
            case UNION -> position == Containment.OUTSIDE || position == Containment.FLUSH;
            case DIFFERENCE -> position == Containment.OUTSIDE || position == Containment.TOUCHING;
            case INTERSECTION -> position == Containment.INSIDE || position == Containment.FLUSH;
        };
    }

    boolean keepsOfSecond(Containment position) {
        return position == (this == UNION ? Containment.OUTSIDE : Containment.INSIDE);
    }
}
