package citadel.spatial.movement;

import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Visibility;
import citadel.spatial.nav.Navigator;
import org.jspecify.annotations.Nullable;

/**
 * How things move on one level. Code that goes through these rules works on every kind of level: there is one
 * implementation for levels with a navmesh and one for layered grids. Vectors are in the map's axes and units.
 *
 * <p>A level's rules are thread-safe. An overlay's follow the room's obstacles and links, and belong to the room's
 * thread. What the {@code new} methods return always belongs to one thread.
 */
public abstract class MovementRules {
    /** Something that only some kinds of level offer. */
    public enum Feature {
        /** Walkers that can cross water. */
        SURF,
        /** Path costs by surface. */
        COSTS,
        /** Off-mesh links. */
        LINKS
    }

    private final Collision collision;
    private final Visibility visibility;

    /** Rules for a level with these solids. */
    protected MovementRules(Collision collision) {
        this.collision = collision;
        visibility = new Visibility(collision);
    }

    /** Returns null if the level has the feature, and otherwise a message that tells a user what to do instead. */
    public abstract @Nullable String whyUnsupported(Feature feature);

    /**
     * Returns an agent's navigator, or null if the agent has no navmesh.
     *
     * @param surf whether routes may cross water; ignored by a level without {@link Feature#SURF}
     */
    public abstract @Nullable Navigator navigator(String agent, boolean surf);

    /** What stops looks and shots. */
    public final Visibility visibility() {
        return visibility;
    }

    /**
     * Returns where the feet of something that is put at a point end up. A layered grid gives them the height of a level,
     * and other maps leave the point as it is.
     *
     * @param mustStand true for a player; anything else may also be left above or below all the levels
     */
    public abstract Vec3 footing(Vec3 feet, boolean mustStand);

    /** The options of a body that the game does not describe further: see {@link BodyOptions#defaultFor}. */
    public final BodyOptions defaultBody() {
        return BodyOptions.defaultFor(collision);
    }

    /**
     * Makes a physics body.
     *
     * @param centre where the body starts
     * @param feet where its owner stood until now, which chooses the level on a layered grid
     * @param actor its owner's id, so that a solid actor does not block its own body; 0 if it has none
     */
    public abstract Body newBody(BodyOptions options, Vec3 centre, Vec3 feet, Vec3 velocity, int actor);

    /** Makes a physics body that belongs to no actor. */
    public final Body newBody(BodyOptions options, Vec3 centre, Vec3 feet, Vec3 velocity) {
        return newBody(options, centre, feet, velocity, 0);
    }

    /**
     * Makes the body of a {@link PlayerBody}. On a layered grid it may take any step that a walker may.
     *
     * @param surf ignored by a level without {@link Feature#SURF}
     */
    protected Body newPlayerBody(BodyOptions options, Vec3 centre, Vec3 feet, int actor, boolean surf) {
        return newBody(options, centre, feet, Vec3.ZERO, actor);
    }

    final Collision collision() {
        return collision;
    }

    /**
     * Makes the check on one player's moves.
     *
     * @param now in seconds, on any clock that does not go back
     */
    public abstract MoveValidator newMoveValidator(MoveLimits limits, Vec3 position, double now);

    /**
     * As {@link Body#followObstacles}, for an actor that no body moves. Returns null if the obstacles do nothing to it.
     * Otherwise move the actor, and then call {@link Crowd#displaced}.
     */
    public abstract @Nullable Displacement followObstacles(Vec3 feet, double radius, double height);

    /**
     * Where the feet of an actor that no body moves come down when an obstacle is removed, or null if they stay. Call it
     * just before the removal.
     */
    public @Nullable Vec3 landingWithout(long obstacle, Vec3 feet, double radius, double height) {
        return null;
    }

    /** Makes an empty crowd that {@linkplain Crowd#serves serves} this level's navigators. */
    public abstract Crowd newCrowd();
}
