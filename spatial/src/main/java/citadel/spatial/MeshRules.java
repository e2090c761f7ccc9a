package citadel.spatial;

import citadel.map.Agent;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.internal.body.CollisionMoveValidator;
import citadel.spatial.internal.body.SweptBody;
import citadel.spatial.internal.body.WalkerShape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.MovingSolids;
import citadel.spatial.internal.crowd.MeshCrowd;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.internal.nav.RoomChanges;
import citadel.spatial.movement.Body;
import citadel.spatial.movement.BodyOptions;
import citadel.spatial.movement.Crowd;
import citadel.spatial.movement.Displacement;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MovementRules;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules of a 2D or 3D level, where solids stop moves and routes follow a navmesh. */
final class MeshRules extends MovementRules {
    private final LevelCollision collision;
    private final Map<String, MeshNavigator> baked;
    private final MarkerIndex markers;
    private final @Nullable RoomChanges changes;
    private final Map<String, MeshNavigator> inRoom = new HashMap<>();

    /**
     * @param baked the level's shared navigators, by agent
     * @param changes null for the level's own rules
     */
    MeshRules(
            LevelCollision collision,
            Map<String, MeshNavigator> baked,
            MarkerIndex markers,
            @Nullable RoomChanges changes) {
        super(collision);
        this.collision = collision;
        this.baked = baked;
        this.markers = markers;
        this.changes = changes;
    }

    @Override
    public @Nullable String whyUnsupported(Feature feature) {
        return feature == Feature.SURF ? "surf is for layered grids; on this map, give water a price with costs" : null;
    }

    @Override
    public @Nullable MeshNavigator navigator(String agent, boolean surf) {
        MeshNavigator navigator = inRoom.get(agent);
        if (navigator == null) {
            navigator = baked.get(agent);
            if (navigator != null && changes != null) {
                navigator = navigator.forRoom(collision, changes);
                inRoom.put(agent, navigator);
            }
        }
        return navigator;
    }

    @Override
    public Vec3 footing(Vec3 feet, boolean mustStand) {
        return feet;
    }

    @Override
    public Body newBody(BodyOptions options, Vec3 centre, Vec3 feet, Vec3 velocity, int actor) {
        return new SweptBody(collision, options, centre, velocity, actor);
    }

    @Override
    public MoveValidator newMoveValidator(MoveLimits limits, Vec3 position, double now) {
        return new CollisionMoveValidator(
                collision, navigator(Agent.DEFAULT_NAME, false), markers, limits, position, now);
    }

    @Override
    public @Nullable Displacement followObstacles(Vec3 feet, double radius, double height) {
        return MovingSolids.near(collision, feet, Math.max(radius, height)).isEmpty()
                ? null
                : new WalkerShape(collision, radius, height).follow(feet);
    }

    @Override
    public @Nullable Vec3 landingWithout(long obstacle, Vec3 feet, double radius, double height) {
        return new WalkerShape(collision, radius, height).landingWithout(obstacle, feet);
    }

    @Override
    public Crowd newCrowd() {
        return new MeshCrowd(collision.frame().up(), collision.agent().radius());
    }
}
