package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.path.Waypoints;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member that the crowd moves. With no order it stands still, but makes way for others. An order takes effect with
 * the next step, or at the far end of the link that the walker is on.
 */
public final class Walker extends CrowdMember {
    /** How fast a walker that has never had an order makes way, in radii a second. */
    private static final double FIRST_SPEED = 10;

    /** The order of joining the crowd, which breaks ties. */
    final long serial;

    final CrowdMesh ground;
    final MeshPoint place;
    final WalkOrder order;
    final WalkerRoute route = new WalkerRoute();
    final StepPath stepPath = new StepPath();
    final QueuePriority priority = new QueuePriority();
    final StuckDetector progress = new StuckDetector();
    final Avoidance avoidance = new Avoidance();

    /** The unit direction of the route. */
    double headingX;

    double headingZ;
    /** The last step in which it had its turn. */
    long lastStep;

    boolean awake;
    boolean awaitsRoute;
    boolean awaitsReview;
    /** Whether obstacles cover it and leave no way out, so that the place is not on the mesh. */
    boolean buried;
    /** Whether a low obstacle may have been added or removed under it. */
    boolean unsettled;

    Arrival.@Nullable Gathering gathering;

    @Nullable
    LinkTraversal crossing;

    /** Counts its teleports: through a teleporter link, or out from under an obstacle. */
    int jumps;

    Walker(Steering crowd, long id, long serial, CrowdMesh ground, MeshPoint place, double radius, double height) {
        super(crowd, id, radius, height);
        this.serial = serial;
        this.ground = ground;
        this.place = place;
        order = new WalkOrder(WalkOptions.at(FIRST_SPEED * radius));
    }

    /** Giving the same goal again and again is free, and brings no second event. */
    public void walkTo(Vec3 goal, WalkOptions options) {
        if (!order.isRepeat(order.leader == null && goal.equals(order.goal), options, crowd.now)) {
            begin(goal, null, 0);
        } else if (!order.active && order.failureReported && order.searchedVersion != ground.version) {
            setOff();
        }
    }

    /** Keeps within a distance of another, centre to centre, until told otherwise or until the other is removed. */
    public void follow(CrowdMember leader, double distance, WalkOptions options) {
        double kept = Math.max(distance, spacing(leader));
        if (!order.isRepeat(leader == order.leader && kept == order.distance, options, crowd.now)) {
            begin(leader.feet(), leader, kept);
        }
    }

    private void begin(Vec3 goal, @Nullable CrowdMember leader, double distance) {
        order.replace(goal, leader, distance);
        if (progress.isStuck()) {
            progress.reset(this);
        }
        setOff();
    }

    public void stop() {
        order.replace(null, null, 0);
        halt();
    }

    /** Whether it has a goal that it has not reached or given up, or a leader, or is on a link. */
    public boolean isBusy() {
        return order.active || order.leader != null || crossing != null;
    }

    /** Whether obstacles cover it and leave no way out. It is then held still, and every goal is unreachable. */
    public boolean isBuried() {
        ground.refresh();
        return buried;
    }

    /** Moves the walker at once, and keeps its order. Returns false, and changes nothing, if the place is off the mesh. */
    public boolean teleport(Vec3 feet) {
        ground.refresh();
        if (!ground.terrain.snap(feet, place)) {
            return false;
        }
        buried = false;
        crossing = null;
        route.exists = false;
        priority.reset(order.active);
        appear();
        if (order.active || order.leader != null) {
            setOff();
        }
        return true;
    }

    /** Moves it over the mesh in plan, and keeps its route. Returns false if the mesh's edge was in the way. */
    boolean shift(Vec3 offset) {
        double startX = x;
        double startZ = z;
        boolean free = new Mover().move(this, offset.x(), crowd.up.depthOf(offset), List.of());
        stepPath.shift(x - startX, z - startZ);
        crowd.grid.update(this);
        route.aimIsCurrent = false;
        unsettled = true;
        wake();
        return free;
    }

    /** The feet, on the real ground, at the crowd's present moment. */
    public Vec3 position() {
        return stepPath.position(crowd, crowd.stepFraction());
    }

    /** The rate at which {@link #position} is changing. */
    public Vec3 velocity() {
        return stepPath.velocity(crowd, crowd.stepFraction());
    }

    @Override
    boolean isSolid() {
        return crossing == null;
    }

    boolean isUnderWay() {
        return order.active && route.exists;
    }

    void wake() {
        if (!awake) {
            awake = true;
            crowd.awake.add(this);
        }
    }

    void report(CrowdEvent event) {
        crowd.report(this, event);
    }

    void setOff() {
        if (gathering != null) {
            gathering.leave(this);
        }
        if (!order.active) {
            order.active = true;
            priority.reset(true);
            progress.reset(this);
        }
        crowd.planner.request(this);
        wake();
    }

    void setRoute(Waypoints path) {
        if (!route.exists) {
            progress.reset(this);
        }
        route.set(path, ground.mesh);
    }

    void halt() {
        order.active = false;
        route.exists = false;
        priority.reset(false);
    }

    void fail() {
        halt();
        if (!order.failureReported) {
            order.failureReported = true;
            report(CrowdEvent.UNREACHABLE);
        }
    }

    /** Teleports to its place on the mesh. */
    void appear() {
        jumps++;
        settle();
        stepPath.begin(x, y, z);
        velocityX = 0;
        velocityZ = 0;
        wake();
    }

    /** Works out the position from the place on the mesh. */
    void settle() {
        unsettled = false;
        x = ground.crowdX(place.x);
        y = crowd.up.heightOf(ground.feetAt(place));
        z = ground.crowdZ(place.z);
        crowd.grid.update(this);
    }

    /** Puts the place on the present mesh, if there is a way to it. */
    void findFooting() {
        buried = !ground.terrain.relocate(place);
        if (buried) {
            velocityX = 0;
            velocityZ = 0;
            priority.reset(order.active);
        } else if (distanceTo(ground.crowdX(place.x), ground.crowdZ(place.z)) > Arrival.TOLERANCE * radius) {
            appear();
        } else if (awake || Math.abs(crowd.up.heightOf(ground.feetAt(place)) - y) > Arrival.TOLERANCE * radius) {
            unsettled = true;
            wake();
        }
    }

    void groundChanged(int sinceVersion) {
        int oldPolygon = place.polygon;
        boolean undisturbed = !buried && ground.terrain.isCurrent(oldPolygon, sinceVersion);
        findFooting();
        route.exists &= undisturbed && place.polygon == oldPolygon;
        if (order.active && !(route.exists && route.keepCurrentPart(ground.terrain, sinceVersion, ground.mesh))) {
            crowd.planner.request(this);
        }
    }
}
