package citadel.cook.solid.csg;

/** A boolean, as the pieces of its two operands' faces that it keeps. */
public enum Operation {
    UNION,
    DIFFERENCE,
    INTERSECTION;

    /** Where two faces coincide, it is the first operand's that stays. */
    boolean keepsOfFirst(Position position) {
        return switch (this) {
            case UNION -> position == Position.OUTSIDE || position == Position.FLUSH;
            case DIFFERENCE -> position == Position.OUTSIDE || position == Position.TOUCHING;
            case INTERSECTION -> position == Position.INSIDE || position == Position.FLUSH;
        };
    }

    boolean keepsOfSecond(Position position) {
        return position == (this == UNION ? Position.OUTSIDE : Position.INSIDE);
    }
}
