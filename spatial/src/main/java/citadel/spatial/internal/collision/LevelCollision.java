package citadel.spatial.internal.collision;

import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.tree.Partition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collision with a map's triangles. It is thread-safe, except for a view {@link #with} obstacles. */
public final class LevelCollision implements Collision {
    private static final double SHORTEST_RAY = 1e-5;
    /** The contact distance, which is a millimetre for a person. It is in agent radii to suit maps of any scale. */
    private static final double CONTACT_RADII = 1.0 / 300;
    /** A swept shape that sinks in by no more than this only grazes a surface. In contact distances. */
    private static final double GRAZE = 0.02;

    private final GameMap map;
    private final TriangleTree solid;
    private final TriangleTree ground;

    private final PatchIndex patches;
    private final Vec3 up;
    /** A point this close to a surface counts as lying on it. */
    private final double contact;

    private final Frame frame;
    private final Agent agent;

    private final @Nullable Obstacles obstacles;
    private final Obstacles.View view;

    public LevelCollision(GameMap map) {
        this(map, TriangleTree.of(map.collision()));
    }

    /** Does the slow part of indexing a map, for {@link #unpack}. */
    public static Partition plan(GameMap map) {
        return Partition.of(new Quads(map.collision()).boxes());
    }

    /** Returns nothing if the plan is for another number of triangles. */
    public static Optional<LevelCollision> unpack(GameMap map, Partition plan) {
        Quads quads = new Quads(map.collision());
        return quads.count() == plan.itemCount()
                ? Optional.of(new LevelCollision(map, new TriangleTree(quads, plan)))
                : Optional.empty();
    }

    private LevelCollision(GameMap map, TriangleTree solid) {
        // The stored bakes are large, and need not stay in memory.
        this(
                map.withNavmeshes(List.of()),
                solid,
                TriangleTree.of(map.ground()),
                new PatchIndex(map.patches()),
                null,
                Obstacles.View.PRESENT);
    }

    private LevelCollision(
            GameMap map,
            TriangleTree solid,
            TriangleTree ground,
            PatchIndex patches,
            @Nullable Obstacles obstacles,
            Obstacles.View view) {
        this.map = map;
        this.solid = solid;
        this.ground = ground;
        this.patches = patches;
        this.obstacles = obstacles;
        this.view = view;
        frame = map.requireFrame();
        agent = map.agentOrDefault();
        up = frame.up().direction();
        contact = CONTACT_RADII * agent.radius();
    }

    /** Returns a view in which a room's current obstacles are solid too. It belongs to the room's thread. */
    public LevelCollision with(Obstacles obstacles) {
        return new LevelCollision(map, solid, ground, patches, obstacles, Obstacles.View.PRESENT);
    }

    /**
     * Returns a view in which the room's obstacles have the poses of some seconds ago, up to {@link
     * Obstacles#HISTORY_SECONDS}. They are still those that exist now, and solid actors are where they are now. Use it
     * before the room's time moves on.
     */
    @Override
    public LevelCollision ago(double seconds) {
        return obstacles == null ? this : through(obstacles.ago(seconds));
    }

    /** Returns a view of a 2D map in which only the ground and the room's own solids are left. */
    public LevelCollision withoutWalls() {
        return new LevelCollision(map, TriangleTree.of(TriangleMesh.EMPTY), ground, patches, obstacles, view);
    }

    /** Returns a view without the obstacles whose tops are above a point. */
    public LevelCollision under(Vec3 point) {
        double height = point.dot(up) + contact;
        return through(placed -> {
            Prism prism = view.of(placed);
            return prism == null || prism.centre.y() + prism.extent.y() > height ? null : prism;
        });
    }

    /** Returns a view without some of the obstacles. */
    public LevelCollision without(List<Long> ids) {
        return ids.isEmpty() ? this : through(placed -> ids.contains(placed.prism.id) ? null : view.of(placed));
    }

    /**
     * An obstacle in the pose that it had some seconds ago, or null if there is none with that id. The negative of a solid
     * actor's id gives its cylinder.
     */
    public @Nullable Obstacle obstacleAgo(long id, double seconds) {
        return id < 0 && obstacles != null
                ? obstacles.actors().ago((int) -id, seconds)
                : ago(seconds).obstacle(id);
    }

    /** The negatives of the ids of the solid actors that may be within reach of a point, except for one. */
    public List<Long> actorsNear(Vec3 point, double reach, int except) {
        SolidActors actors = solidActors();
        if (actors == null) {
            return List.of();
        }
        List<Long> ids = new ArrayList<>();
        Vec3 extent = new Vec3(reach, isFlat() ? Float.MAX_VALUE : reach, reach);
        actors.visit(
                new SweptBox(frame.up().upright(point), Vec3.ZERO, extent),
                except,
                Integer.MAX_VALUE,
                prism -> ids.add(prism.id));
        return ids;
    }

    /** An obstacle in the pose that this view gives it, or null if there is none with that id. */
    public @Nullable Obstacle obstacle(long id) {
        PlacedObstacle placed = obstacles == null ? null : obstacles.get(id);
        Prism prism = placed == null ? null : view.of(placed);
        return prism == null ? null : prism.obstacle;
    }

    /** Null if there are none. */
    public @Nullable SolidActors solidActors() {
        return obstacles == null || obstacles.actors().isEmpty() ? null : obstacles.actors();
    }

    @Override
    public Vec3 carry(long id, Vec3 point, double fromSecondsAgo, double toSecondsAgo) {
        Obstacle from = obstacleAgo(id, fromSecondsAgo);
        Obstacle to = obstacleAgo(id, toSecondsAgo);
        return from == null || to == null ? point : from.carry(point, to, frame.up());
    }

    /**
     * The ids of the obstacles that have moved in the last seconds and may have come within reach of a point. It costs
     * next to nothing in a room where nothing has moved.
     */
    public List<Long> movedNear(Vec3 point, double reach, double seconds) {
        return obstacles == null
                ? List.of()
                : obstacles.movedNear(
                        new SweptBox(frame.up().upright(point), Vec3.ZERO, new Vec3(reach, reach, reach)), seconds);
    }

    LevelCollision through(Obstacles.View other) {
        return other == view ? this : new LevelCollision(map, solid, ground, patches, obstacles, other);
    }

    @Nullable
    Obstacles obstacles() {
        return obstacles;
    }

    /** The map, without its stored bakes. */
    public GameMap map() {
        return map;
    }

    @Override
    public Frame frame() {
        return frame;
    }

    @Override
    public Agent agent() {
        return agent;
    }

    @Override
    public boolean isFlat() {
        return map.grid() != null;
    }

    @Override
    public long changes() {
        return obstacles == null ? 0 : obstacles.changes();
    }

    @Override
    public @Nullable Hit raycast(Vec3 origin, Vec3 displacement) {
        if (displacement.dot(displacement) <= SHORTEST_RAY * SHORTEST_RAY) {
            return null;
        }
        Hit hit = cast(solid, origin, displacement, 0);
        if (obstacles == null || obstacles.size() == 0) {
            return hit;
        }
        Hit other = obstacles.raycast(origin, displacement, view);
        return hit == null || (other != null && other.distance() < hit.distance()) ? other : hit;
    }

    @Override
    public boolean lineOfSight(Vec3 from, Vec3 to) {
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double dz = to.z() - from.z();
        double length = Math.sqrt(dx * dx + dy * dy + dz * dz);
        if (length <= 2 * contact) {
            return true;
        }
        double trim = contact / length;
        double kept = 1 - 2 * trim;
        WatertightRay ray = RayCaster.get()
                .cast(
                        solid,
                        from.x() + dx * trim,
                        from.y() + dy * trim,
                        from.z() + dz * trim,
                        dx * kept,
                        dy * kept,
                        dz * kept,
                        true);
        if (ray.triangle != WatertightRay.MISS) {
            return false;
        }
        if (obstacles == null || obstacles.size() == 0) {
            return true;
        }
        Vec3 line = to.minus(from);
        return obstacles.raycast(from.plus(line.times(trim)), line.times(kept), view) == null;
    }

    @Override
    public @Nullable Hit groundBelow(Vec3 origin, double maxDistance) {
        // The ray starts a little higher, because rounding may have left the point just under its floor.
        Vec3 start = origin.plus(up.times(contact));
        Vec3 drop = up.times(-(maxDistance + contact));
        Hit hit = cast(solid, start, drop, contact);
        Hit floor = ground.data.length == 0 ? null : cast(ground, start, drop, contact);
        Hit top = obstacles == null || obstacles.size() == 0 ? null : obstacles.raycast(start, drop, view);
        if (top != null) {
            double distance = Math.max(0, origin.minus(top.point()).dot(up));
            top = new Hit(top.point(), top.normal(), distance, Hit.GROUND, null, top.obstacle());
        }
        return higher(higher(hit, floor), top);
    }

    /** Returns the first hit, unless the second is clearly above it. */
    private @Nullable Hit higher(@Nullable Hit first, @Nullable Hit second) {
        return first == null || (second != null && second.distance() < first.distance() - contact) ? second : first;
    }

    @Override
    public boolean sphereOverlap(Vec3 centre, double radius) {
        if (solid.data.length > 0 && solid.isWithin(0, centre, radius * radius)) {
            return true;
        }
        if (obstacles == null || obstacles.size() == 0) {
            return false;
        }
        ShapeQuery query =
                new ShapeQuery(frame.up(), Shape.capsule(radius, 0), centre, Vec3.ZERO, contact, Double.MIN_VALUE);
        query.search(obstacles, view, null);
        return query.result() != null;
    }

    @Override
    public @Nullable Hit sweep(Vec3 origin, Vec3 displacement, double radius, double height) {
        double graze = GRAZE * contact;
        Shape shape = Shape.capsule(Math.max(radius, 2 * graze), height);
        ShapeContact first =
                run(new ShapeQuery(frame.up(), shape, origin, Vec3.ZERO, 0, -graze), false, null, Probe.NO_ACTORS);
        if (first == null && displacement.dot(displacement) > 0) {
            first = run(
                    new ShapeQuery(frame.up(), shape, origin, displacement, 0, -graze), false, null, Probe.NO_ACTORS);
        }
        if (first == null) {
            return null;
        }
        String surface = first.triangle() == Hit.GROUND ? null : map.surfaces().nameOf(first.triangle());
        double distance = first.fraction() * displacement.length();
        return new Hit(first.point(), first.normal(), distance, first.triangle(), surface, first.obstacle());
    }

    @Override
    public boolean isUnderMap(Vec3 point) {
        return cast(solid, point.plus(up.times(contact)), up.times(1e12 * contact), 0) != null;
    }

    @Override
    public boolean isBehindFaces(Vec3 point, double reach) {
        for (Vec3 way : new Vec3[] {new Vec3(reach, 0, 0), new Vec3(0, reach, 0), new Vec3(0, 0, reach)}) {
            if (meetsBack(point, way) && meetsBack(point, way.times(-1))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the nearest triangles above a point and on all four sides face away from it, as inside a block. */
    public boolean isEnclosed(Vec3 point, double reach) {
        Vec3 across = new Vec3(reach, 0, 0);
        Vec3 along = up.cross(across);
        return Stream.of(up.times(reach), across, across.times(-1), along, along.times(-1))
                .allMatch(way -> meetsBack(point, way));
    }

    private boolean meetsBack(Vec3 point, Vec3 way) {
        Hit hit = cast(solid, point, way, 0);
        return hit != null && map.collision().normal(hit.triangle()).dot(way) > 0;
    }

    @Nullable
    ShapeContact run(ShapeQuery query, boolean onGround, @Nullable Vec3 ignoreOverlapsAt, int actor) {
        query.search(solid, true);
        if (onGround) {
            query.search(ground, false);
        }
        if (obstacles != null && obstacles.size() > 0) {
            query.search(obstacles, view, ignoreOverlapsAt);
        }
        if (obstacles != null && actor != Probe.NO_ACTORS && !obstacles.actors().isEmpty()) {
            query.search(obstacles.actors(), actor, ignoreOverlapsAt);
        }
        return query.result();
    }

    /** The hit's distance leaves out the {@code runUp} that the caller put before the real origin. */
    private @Nullable Hit cast(TriangleTree tree, Vec3 origin, Vec3 displacement, double runUp) {
        WatertightRay ray = RayCaster.get()
                .cast(
                        tree,
                        origin.x(),
                        origin.y(),
                        origin.z(),
                        displacement.x(),
                        displacement.y(),
                        displacement.z(),
                        false);
        if (ray.triangle == WatertightRay.MISS) {
            return null;
        }
        Vec3 a = tree.corner(ray.triangleAt, 0);
        Vec3 b = tree.corner(ray.triangleAt, 1);
        Vec3 c = tree.corner(ray.triangleAt, 2);
        Vec3 reached = origin.plus(displacement.times(ray.fraction));
        Vec3 point = new Vec3(
                within(reached.x(), a.x(), b.x(), c.x()),
                within(reached.y(), a.y(), b.y(), c.y()),
                within(reached.z(), a.z(), b.z(), c.z()));
        Vec3 normal = facing(b.minus(a).cross(c.minus(a)), displacement);
        double distance = runUp == 0
                ? Math.abs(ray.fraction * displacement.length())
                : Math.max(0, origin.minus(point).dot(up) - runUp);
        return tree == solid
                ? new Hit(point, normal, distance, ray.triangle, map.surfaces().nameOf(ray.triangle))
                : new Hit(point, normal, distance, Hit.GROUND, patches.nameAt(point));
    }

    /**
     * Returns the unit normal that points against the ray. If rounding let the ray hit a triangle with no area, that is
     * the reversed ray.
     */
    private static Vec3 facing(Vec3 normal, Vec3 ray) {
        double length = normal.length();
        if (length == 0) {
            return facing(ray, ray);
        }
        double scale = Math.copySign(length, -normal.dot(ray));
        // Adding 0 turns -0 into 0.
        return new Vec3(normal.x() / scale + 0.0, normal.y() / scale + 0.0, normal.z() / scale + 0.0);
    }

    /** Keeps a coordinate within the triangle's range, so that a hit on a level floor has exactly its height. */
    private static double within(double value, double a, double b, double c) {
        return Math.max(Math.min(a, Math.min(b, c)), Math.min(value, Math.max(a, Math.max(b, c))));
    }
}
