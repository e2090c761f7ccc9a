package citadel.system.movement;

/**
 * The character that an engine's new project starts with, in metres and seconds.
 *
 * @param step the highest step that it walks up
 * @param hover how far above the ground its controller keeps it
 * @param perch how far beyond an edge its axis can be while it stands, in radii
 * @param keepsPlatformVelocity whether it keeps the velocity of a platform that it leaves
 */
record Starter(
        String engine,
        double speed,
        double jumpSpeed,
        double gravity,
        double radius,
        double height,
        double step,
        double hover,
        double perch,
        boolean keepsPlatformVelocity) {
    /** The Third Person template. It reports its centre, on a map in centimetres with Z up. */
    static final Starter UNREAL = new Starter("Unreal", 5, 7, 9.8, 0.42, 1.92, 0.45, 0.0215, 0.95, true);

    /** The Starter Assets' third-person controller, sprinting. It jumps 1.2 m. */
    static final Starter UNITY = new Starter("Unity", 5.335, 6, 15, 0.28, 1.8, 0.25, 0.02, 0.95, false);

    /** The script template of CharacterBody3D, with the default capsule. It is given steps, so that it can use stairs. */
    static final Starter GODOT = new Starter("Godot", 5, 4.5, 9.8, 0.5, 2, 0.3, 0.001, 0.7, true);

    boolean isUnreal() {
        return equals(UNREAL);
    }
}
