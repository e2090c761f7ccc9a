package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The solid actors of one room, as upright cylinders. Only a {@linkplain Probe#meetingActors probe that asks} meets
 * them. Each has the negative of its actor's id, which tells it from an obstacle. For that room's thread.
 */
public final class SolidActors {
    /** An actor does not block a move that starts deeper in it than this. In radii of the thinner of the two. */
    public static final double DEEP = 0.5;

    /** The most actors that one move is tested against. Otherwise the time for a pile would grow with its square. */
    static final int MAX_TESTED = 64;

    /** The memory of one solid actor, with its trail. */
    private static final long ACTOR_BYTES = 6 * 1024;

    private final UpAxis up;
    private final Map<Integer, PrismTree.Leaf> byId = new HashMap<>();
    private final PrismTree tree = new PrismTree();
    /** Of those that have moved, by id. */
    private final Map<Integer, ActorTrail> trails = new HashMap<>();

    /** The room's time, in seconds. */
    double now;

    SolidActors(UpAxis up) {
        this.up = up;
    }

    /** Adds an actor, whose id is above 0, or moves it. */
    public void put(int actor, Vec3 centre, double radius, double height) {
        Prism prism = new Prism(-actor, new Obstacle.Cylinder(centre, radius, height), up);
        PrismTree.Leaf leaf = byId.get(actor);
        if (leaf == null) {
            leaf = new PrismTree.Leaf(prism);
            byId.put(actor, leaf);
            tree.add(leaf);
            return;
        }
        Vec3 before = leaf.prism.obstacle.center();
        if (!before.equals(centre)) {
            trails.computeIfAbsent(actor, unused -> new ActorTrail(before, now)).add(centre, now);
        }
        leaf.prism = prism;
        if (!leaf.holds(prism.centre, prism.extent)) {
            tree.remove(leaf);
            // The margin lets it walk for some steps before the tree changes again.
            leaf.setBox(prism.centre, prism.extent.plus(new Vec3(radius, radius, radius)));
            tree.add(leaf);
        }
    }

    /** Does nothing if the actor is not solid. */
    public void remove(int actor) {
        trails.remove(actor);
        PrismTree.Leaf leaf = byId.remove(actor);
        if (leaf != null) {
            tree.remove(leaf);
        }
    }

    /** Whether an actor passes a test. Only those near the way of a moving box are tried, and never the one with that id. */
    public boolean anyNear(Vec3 from, Vec3 move, Vec3 extent, int except, Predicate<Obstacle.Cylinder> test) {
        SweptBox swept = new SweptBox(up.upright(from), up.upright(move), up.upright(extent));
        visit(swept, except, MAX_TESTED, prism -> {
            if (test.test((Obstacle.Cylinder) prism.obstacle)) {
                swept.limit = -1;
            }
        });
        return swept.limit < 0;
    }

    /** An actor's cylinder where it was some seconds ago, or null if the actor is not solid. */
    @Nullable
    Obstacle ago(int actor, double seconds) {
        PrismTree.Leaf leaf = byId.get(actor);
        ActorTrail trail = trails.get(actor);
        return leaf == null
                ? null
                : trail == null ? leaf.prism.obstacle : leaf.prism.obstacle.at(trail.at(now - seconds), 0);
    }

    long heapBytes() {
        return ACTOR_BYTES * byId.size();
    }

    boolean isEmpty() {
        return byId.isEmpty();
    }

    /** Visits up to so many of those near a box in the upright frame, except for one. */
    void visit(SweptBox swept, int except, int most, Consumer<Prism> visitor) {
        tree.visit(swept, most, leaf -> {
            if (leaf.prism.id != -except) {
                visitor.accept(leaf.prism);
            }
        });
    }
}
