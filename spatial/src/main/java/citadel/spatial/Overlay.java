package citadel.spatial;

import citadel.map.OffMeshLink;
import citadel.map.UpAxis;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Obstacles;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.MeshNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.RoomChanges;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One room's view of a shared level, with the obstacles and links that the room has added. For that room's thread. */
public final class Overlay {
    private final Level level;
    private final Obstacles solids;
    private final Collision collision;
    private final RoomChanges changes = new RoomChanges();
    private final Map<String, MeshNavigator> navigators = new HashMap<>();
    private final @Nullable LayeredNavigator layered;
    private double coveredArea;

    public Overlay(Level level) {
        this.level = level;
        this.solids = new Obstacles(level.map().requireFrame().up());
        this.collision = level.collision().with(solids);
        LayeredNavigator shared = level.layered();
        this.layered = shared == null ? null : shared.forRoom(changes);
    }

    public Level level() {
        return level;
    }

    /** Always the same object, which follows the room's obstacles. */
    public Collision collision() {
        return collision;
    }

    /** {@link #layered} on a layered grid, and else {@link #navmesh}. */
    public @Nullable Navigator navigator(String agent) {
        return layered != null ? layered : navmesh(agent);
    }

    /** Always the same object, which follows the room's obstacles. Null unless the map is a layered grid. */
    public @Nullable LayeredNavigator layered() {
        return layered;
    }

    /** Always the same object for an agent, which follows the room's changes. Null if that agent has no navmesh. */
    public @Nullable MeshNavigator navmesh(String agent) {
        MeshNavigator known = navigators.get(agent);
        MeshNavigator shared = known == null ? level.navmesh(agent) : null;
        return shared == null ? known : navigators.computeIfAbsent(agent, name -> shared.forRoom(collision, changes));
    }

    /** Returns an id above 0, which no other obstacle or link of this room ever has. */
    public long addObstacle(Obstacle obstacle) {
        long id = changes.add(obstacle);
        solids.add(id, obstacle);
        coveredArea += area(obstacle);
        return id;
    }

    public boolean removeObstacle(long id) {
        Obstacle removed = solids.remove(id);
        coveredArea -= removed == null ? 0 : area(removed);
        return changes.removeObstacle(id);
    }

    /** A live view, by id, oldest first. */
    public Map<Long, Obstacle> obstacles() {
        return changes.obstacles();
    }

    /** As {@link #obstacles}, for the links that the room has added. */
    public Map<Long, OffMeshLink> links() {
        return changes.links();
    }

    public int obstacleCount() {
        return changes.obstacleCount();
    }

    /** What the obstacles and one more would cover, overlaps counted again, in squares of the default agent's radius. */
    public double coveredAreaWith(Obstacle obstacle) {
        return coveredArea + area(obstacle);
    }

    private double area(Obstacle obstacle) {
        double radius = level.map().agentOrDefault().radius();
        if (obstacle instanceof Obstacle.Box box) {
            double depth = level.map().requireFrame().up() == UpAxis.Y
                    ? box.size().z()
                    : box.size().y();
            return (box.size().x() / radius + 2) * (depth / radius + 2);
        }
        return Math.PI * Math.pow(((Obstacle.Cylinder) obstacle).radius() / radius + 1, 2);
    }

    /** Roughly the memory that the room's obstacles and links take. */
    public long heapBytes() {
        return changes.heapBytes();
    }

    public long addLink(OffMeshLink link) {
        return changes.add(link);
    }

    public boolean removeLink(long id) {
        return changes.removeLink(id);
    }

    public int linkCount() {
        return changes.linkCount();
    }
}
