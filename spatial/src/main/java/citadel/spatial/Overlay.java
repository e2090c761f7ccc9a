package citadel.spatial;

import citadel.map.Agent;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Obstacles;
import citadel.spatial.internal.nav.PathUpdates;
import citadel.spatial.internal.nav.RoomChanges;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.nav.Navigator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One room's view of a shared level, with the obstacles and links that the room has added. It is cheap to make, and
 * never changes the level. The overlay and everything that it returns belong to one thread, and always follow its
 * current obstacles and links.
 */
public final class Overlay {
    private final Level level;
    private final Obstacles solids;
    private final LevelCollision collision;
    private final RoomChanges changes = new RoomChanges();
    private final PathUpdates paths;
    private final MovementRules rules;
    private final Obstacles.Listener onMove = this::moved;
    private double coveredArea;
    private boolean anyMoved;

    /** Starts with no obstacles and no links of its own. */
    public Overlay(Level level) {
        this.level = level;
        solids = new Obstacles(level.map().requireFrame().up());
        collision = level.collisionWith(solids);
        paths = new PathUpdates(changes, collision.agent().radius());
        rules = level.rulesFor(collision, changes);
    }

    /** The shared level underneath. */
    public Level level() {
        return level;
    }

    /** Rays, overlaps and sweeps against the map and the obstacles. */
    public Collision collision() {
        return collision;
    }

    /** How bodies, players and crowds move in this room. */
    public MovementRules rules() {
        return rules;
    }

    /** An agent's navigator, on any kind of level. Returns null if the agent needs a navmesh and has none. */
    public @Nullable Navigator navigator(String agent) {
        return rules.navigator(agent, false);
    }

    /** The queries on cells. Returns null unless the map is a layered grid. */
    public @Nullable LayeredNavigator layered() {
        return level.layered() == null ? null : (LayeredNavigator) navigator(Agent.DEFAULT_NAME);
    }

    /** Adds an obstacle. Returns an id above 0, which no other obstacle or link of this overlay ever has. */
    public long addObstacle(Obstacle obstacle) {
        long id = changes.add(obstacle);
        solids.add(id, obstacle);
        coveredArea += area(obstacle);
        return id;
    }

    /** Removes an obstacle. Returns false if there is none with that id. */
    public boolean removeObstacle(long id) {
        Obstacle removed = solids.remove(id);
        coveredArea -= removed == null ? 0 : area(removed);
        paths.removed(id);
        return changes.removeObstacle(id);
    }

    /**
     * Moves an obstacle from its present pose at a steady speed, in place of any move that is under way. The move
     * starts at the time of the last {@link #advanceTo}. Returns false if there is no obstacle with that id.
     *
     * @param yaw is not wrapped, so a difference of 4π makes two full turns
     * @param seconds 0 to move it at once
     */
    public boolean moveObstacle(long id, Vec3 center, double yaw, double seconds) {
        Obstacle obstacle = obstacles().get(id);
        if (obstacle != null && seconds == 0) {
            paths.jumped(id, obstacle.at(center, yaw));
        }
        return solids.move(id, center, yaw, seconds);
    }

    /**
     * Sets the time in seconds, which starts at 0 and never goes back, and moves the obstacles. Returns whether any has
     * moved since the last call. If so, call {@link citadel.spatial.movement.Body#followObstacles} on each body.
     */
    public boolean advanceTo(double time) {
        anyMoved = false;
        solids.advanceTo(time, onMove);
        paths.advanceTo(time);
        return anyMoved;
    }

    private void moved(long id, Obstacle pose, boolean ended) {
        anyMoved = true;
        paths.glided(id, pose, ended);
    }

    /** Whether a later {@link #advanceTo} would have something to do. */
    public boolean isMoving() {
        return solids.isMoving() || !paths.isIdle();
    }

    /** Whether an obstacle has been moved at once since the last {@link #advanceTo}. */
    public boolean hasJumped() {
        return solids.hasJumped();
    }

    /**
     * Makes an actor solid, or moves one that is. It is an upright cylinder that blocks bodies and players' moves, but
     * not rays, sight or paths.
     *
     * @param actor an id above 0
     */
    public void putSolidActor(int actor, Vec3 center, double radius, double height) {
        solids.actors().put(actor, center, radius, height);
    }

    /** Does nothing if the actor is not solid. */
    public void removeSolidActor(int actor) {
        solids.actors().remove(actor);
    }

    /** A live, read-only view of the obstacles by id, oldest first, in their present poses. */
    public Map<Long, Obstacle> obstacles() {
        return changes.obstacles();
    }

    /** Adds an off-mesh link, and returns an id as {@link #addObstacle} does. A layered grid ignores links. */
    public long addLink(OffMeshLink link) {
        return changes.add(link);
    }

    /** Removes a link. Returns false if there is none with that id. */
    public boolean removeLink(long id) {
        return changes.removeLink(id);
    }

    /** A live, read-only view of the added links by id, oldest first. */
    public Map<Long, OffMeshLink> links() {
        return changes.links();
    }

    /** An estimate of the memory that the obstacles, links and solid actors take, in bytes. */
    public long heapBytes() {
        return changes.heapBytes() + solids.heapBytes();
    }

    /**
     * The area that the obstacles would cover with one more, in squares of the default agent's radius. Overlaps count
     * each time. Cutting the navmesh takes time in proportion to this, so a server can use it as a quota.
     */
    public double coveredAreaWith(Obstacle obstacle) {
        return coveredArea + area(obstacle);
    }

    private double area(Obstacle obstacle) {
        double radius = level.map().agentOrDefault().radius();
        if (obstacle instanceof Obstacle.Box box) {
            double depth = collision.frame().up().depthOf(box.size());
            return (box.size().x() / radius + 2) * (depth / radius + 2);
        }
        return Math.PI * Math.pow(((Obstacle.Cylinder) obstacle).radius() / radius + 1, 2);
    }
}
