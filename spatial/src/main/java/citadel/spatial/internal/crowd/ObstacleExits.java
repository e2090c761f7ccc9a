package citadel.spatial.internal.crowd;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.body.WalkerShape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.nav.Costs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds straight ways between the top of an obstacle and the navmesh beside it, for one actor. Points are its feet. */
final class ObstacleExits {
    /** How many places round an obstacle are tried. */
    private static final int MAX_EXITS = 64;
    /** The longest straight way, in radii. */
    private static final int MAX_STRIDES = 256;
    /** The share of its radius that must clear solids. The navmesh lets the whole radius just touch them. */
    private static final double CLEARANCE = 0.75;

    /** A place on an obstacle's edge, as a point a little inside it and one a little outside. */
    private record Exit(Vec3 inside, Vec3 outside) {}

    final LevelCollision collision;
    final MeshNavigator navigator;

    private final UpAxis up;
    private final double radius;
    private final WalkerShape shape;

    ObstacleExits(LevelCollision collision, MeshNavigator navigator, double radius, double height) {
        this.collision = collision;
        this.navigator = navigator;
        this.radius = radius;
        up = collision.frame().up();
        shape = new WalkerShape(collision, CLEARANCE * radius, height);
    }

    /** The id of the obstacle that the feet stand on, or 0. */
    long carrierAt(Vec3 feet) {
        Hit ground = shape.groundAt(feet);
        return ground == null ? 0 : ground.obstacle();
    }

    /** Whether the navmesh is right under the feet, and not only beside them. */
    boolean isOnMesh(Vec3 feet) {
        Vec3 point = meshNear(feet);
        return point != null && inPlan(feet, point).length() < radius / 100;
    }

    /** Whether only an obstacle gives the feet something to stand on. */
    boolean isOnlyOnObstacle(Vec3 feet) {
        return carrierAt(feet) != 0 && !isOnMesh(feet);
    }

    /** The place on the navmesh that is at or just beside the feet, and within a step of their height. */
    @Nullable
    Vec3 meshNear(Vec3 feet) {
        MeshPoint place = new MeshPoint();
        Vec3 point = navigator.terrain().snap(feet, place) ? navigator.terrain().onRealGround(place) : null;
        return point != null && isLevel(feet, point) ? point : null;
    }

    /**
     * Returns the corners of a way from a point on an obstacle to the navmesh, or no corners if there is none.
     *
     * @param towards exits that lead this way are tried first
     * @param leadsOn whether a place on the navmesh will do
     */
    List<Vec3> wayOff(Vec3 feet, Vec3 towards, Predicate<Vec3> leadsOn) {
        long carrier = carrierAt(feet);
        Obstacle obstacle = collision.obstacle(carrier);
        List<Exit> exits = obstacle == null ? new ArrayList<>() : exitsOf(obstacle, feet);
        exits.sort(
                Comparator.comparingDouble(exit -> feet.distanceTo(exit.outside) + exit.outside.distanceTo(towards)));
        List<Vec3> deadEnds = new ArrayList<>();
        for (Exit exit : exits) {
            Vec3 end = meshNear(exit.outside);
            if (end == null || carrierAt(end) == carrier) {
                continue;
            }
            // The test may be a search of a whole island, so a place that is joined to a dead end is not tested.
            if (deadEnds.stream().anyMatch(other -> other.distanceTo(end) < 2 * radius && isWalkable(other, end))
                    || !leadsOn.test(end)) {
                deadEnds.add(end);
            } else if (isWalkable(feet, end)) {
                return List.of(end);
            } else if (isWalkable(feet, exit.inside) && isWalkable(exit.inside, end)) {
                return List.of(exit.inside, end);
            }
        }
        return List.of();
    }

    /** The corners of a way from the navmesh to a goal that is only on an obstacle, or no corners if there is none. */
    List<Vec3> wayOn(Vec3 feet, Vec3 goal, Costs costs) {
        List<Vec3> way = new ArrayList<>();
        if (isOnlyOnObstacle(goal)) {
            way.addAll(wayOff(goal, feet, end -> navigator.isReachable(feet, end, costs)));
        }
        if (!way.isEmpty()) {
            Collections.reverse(way);
            way.add(goal);
        }
        return way;
    }

    /** Whether the actor can walk straight from one point to another. */
    boolean isWalkable(Vec3 from, Vec3 to) {
        Vec3 feet = from;
        for (int stride = 0; stride < MAX_STRIDES && feet != null; stride++) {
            if (hasReached(feet, to)) {
                return isLevel(feet, to);
            }
            feet = stride(feet, to, radius);
        }
        return false;
    }

    /** Goes up to a distance towards a point. Returns null if a solid is in the way, or the ground ends. */
    @Nullable
    Vec3 stride(Vec3 feet, Vec3 to, double distance) {
        Vec3 move = inPlan(feet, to).capped(distance);
        Vec3 next = feet.plus(move);
        Hit ground = shape.groundAt(next);
        if (!shape.isClear(feet, next)) {
            return null;
        }
        if (ground != null) {
            Vec3 landed = next.plus(up.direction().times(up.heightOf(ground.point()) - up.heightOf(next)));
            return shape.isClear(next, landed) ? landed : null;
        }
        // There is often a crack between a lift and the floor.
        return shape.groundAt(next.plus(move.unit().times(radius))) == null ? null : next;
    }

    boolean hasReached(Vec3 feet, Vec3 point) {
        return inPlan(feet, point).length() < 1e-6 * radius;
    }

    private boolean isLevel(Vec3 one, Vec3 other) {
        return Math.abs(up.heightOf(one) - up.heightOf(other)) <= shape.step();
    }

    private Vec3 inPlan(Vec3 from, Vec3 to) {
        return to.minus(from).without(up.direction());
    }

    private List<Exit> exitsOf(Obstacle obstacle, Vec3 feet) {
        Vec3 middle = feet.plus(inPlan(feet, obstacle.center()));
        List<Exit> exits = new ArrayList<>();
        if (obstacle instanceof Obstacle.Box box) {
            double[] half = {box.size().x() / 2, up.depthOf(box.size()) / 2};
            for (int side = 0; side < 4; side++) {
                Vec3 out = Obstacle.turned(new Vec3(1, 0, 0), box.yaw() + side * Math.PI / 2, up);
                Vec3 along = up.direction().cross(out).times(half[1 - side % 2]);
                int count = placesAlong(2 * along.length(), MAX_EXITS / 4);
                for (int i = 0; i < count; i++) {
                    Vec3 edge = middle.plus(out.times(half[side % 2])).plus(along.times((2 * i + 1.0) / count - 1));
                    exits.add(exitAt(edge, out));
                }
            }
        } else if (obstacle instanceof Obstacle.Cylinder cylinder) {
            int count = placesAlong(2 * Math.PI * cylinder.radius(), MAX_EXITS);
            for (int i = 0; i < count; i++) {
                Vec3 out = Obstacle.turned(new Vec3(1, 0, 0), 2 * Math.PI * i / count, up);
                exits.add(exitAt(middle.plus(out.times(cylinder.radius())), out));
            }
        }
        return exits;
    }

    private int placesAlong(double length, int most) {
        return (int) Math.min(most, Math.ceil(length / radius));
    }

    private Exit exitAt(Vec3 edge, Vec3 out) {
        return new Exit(edge.minus(out.times(radius)), edge.plus(out.times(1.5 * radius)));
    }
}
