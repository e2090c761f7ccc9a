package citadel.cook.solid.csg;

/** Where a piece of one solid's face lies in relation to another solid. */
enum Containment {
    OUTSIDE,
    INSIDE,

    /** On a face that looks the same way. */
    FLUSH,

    /** On a face that looks the opposite way. */
    TOUCHING
}
