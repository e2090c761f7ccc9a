package citadel.spatial.internal.crowd;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import citadel.fixtures.Blockout;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Levels;
import citadel.spatial.Overlay;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.movement.CrowdEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A crowd on a Y-up level. After every step it checks by brute force that nobody is in a wall or in anyone else. */
final class CheckedCrowd {
    final Overlay overlay;
    final Steering crowd;
    final Agent agent;
    final List<Walker> walkers = new ArrayList<>();
    /** Off while walkers are meant to overlap, or to jump. */
    boolean checked = true;

    private final Map<Walker, List<CrowdEvent>> events = new LinkedHashMap<>();
    private final Map<Walker, Vec3> expectedGoals = new LinkedHashMap<>();
    private int steps;

    CheckedCrowd(Level level) {
        overlay = new Overlay(level);
        agent = level.map().agentOrDefault();
        crowd = new Steering(level.map().requireFrame().up(), agent.radius(), this::record);
    }

    private void record(Walker walker, CrowdEvent event) {
        events(walker).add(event);
        Vec3 goal = expectedGoals.get(walker);
        if (event == CrowdEvent.ARRIVED && goal != null) {
            // In the step in which it arrives, it may already be making way.
            assertThat(walker.position().distanceTo(goal)).isLessThan(2 * walker.radius);
        }
    }

    void expectArrivalAt(Walker walker, Vec3 goal) {
        expectedGoals.put(walker, goal);
    }

    static Level bake(Blockout blockout) {
        return bake(blockout.map("yard"));
    }

    static Level bake(GameMap map) {
        try {
            return Levels.bake(map);
        } catch (MapException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A floor from -15 to 15 by -8 to 8, with a wall across it at x = 0 that has one gap, round z = 0. */
    static Blockout twoRooms(double gap, double thickness) {
        return new Blockout()
                .floor(-15, -8, 15, 8, 0)
                .box(-thickness / 2, -8, thickness / 2, -gap / 2, 0, 3)
                .box(-thickness / 2, gap / 2, thickness / 2, 8, 0, 3);
    }

    static Vec3 at(double x, double z) {
        return new Vec3(x, 0, z);
    }

    Walker add(Vec3 feet) {
        return add(feet, "default", agent);
    }

    Walker add(Vec3 feet, String agentName, Agent size) {
        Walker walker = requireNonNull(crowd.addWalker(
                walkers.size(), Levels.navmesh(overlay, agentName), feet, size.radius(), size.height()));
        walkers.add(walker);
        return walker;
    }

    List<CrowdEvent> events(Walker walker) {
        return events.computeIfAbsent(walker, unused -> new ArrayList<>());
    }

    long count(CrowdEvent event) {
        return events.values().stream()
                .flatMap(List::stream)
                .filter(event::equals)
                .count();
    }

    double seconds() {
        return steps * Steering.STEP;
    }

    void run(double seconds) {
        for (long i = Math.round(seconds / Steering.STEP); i > 0; i--) {
            step();
        }
    }

    void runUntilAllRest(double limit) {
        runUntil(limit, () -> walkers.stream().noneMatch(Walker::isBusy));
    }

    void runUntil(double limit, BooleanSupplier done) {
        double end = seconds() + limit;
        while (!done.getAsBoolean()) {
            assertThat(seconds())
                    .as(() -> "time; still busy: "
                            + walkers.stream()
                                    .filter(Walker::isBusy)
                                    .limit(5)
                                    .map(Walker::position)
                                    .toList())
                    .isLessThan(end);
            step();
        }
    }

    void step() {
        List<Vec3> before = positions();
        crowd.advance(Steering.STEP, walker -> {});
        crowd.deliverEvents();
        steps++;
        if (checked) {
            check(before, positions());
        }
    }

    List<Vec3> positions() {
        return walkers.stream().map(Walker::position).toList();
    }

    private void check(List<Vec3> before, List<Vec3> after) {
        Vec3 chest = new Vec3(0, agent.height() / 2, 0);
        double[] xs = after.stream().mapToDouble(Vec3::x).toArray();
        double[] radii = walkers.stream().mapToDouble(walker -> walker.radius).toArray();
        for (int i = 0; i < after.size(); i++) {
            Vec3 feet = after.get(i);
            double radius = walkers.get(i).radius;
            Walker walker = walkers.get(i);
            MeshPoint inside = new MeshPoint();
            walker.ground.mesh.closestInPlan(walker.place.polygon, walker.place.x, walker.place.z, inside);
            if (Math.hypot(inside.x - walker.place.x, inside.z - walker.place.z) > 0.1) {
                fail("at %s s, walker %d is outside its polygon at %s", seconds(), i, feet);
            }
            Vec3 from = before.get(i);
            // A fast walker may round a corner within one step.
            int parts = feet.equals(from) ? 0 : walkers.get(i).stepPath.length() > radius ? 8 : 1;
            for (int part = 1; part <= parts; part++) {
                Vec3 to = walkers.get(i).stepPath.position(crowd, (double) part / parts);
                // The mesh's outline may stray from the walls by a voxel or so.
                if (overlay.collision().sphereOverlap(to.plus(chest), 0.6 * radius)
                        || !overlay.collision().lineOfSight(from.plus(chest), to.plus(chest))) {
                    fail("at %s s, walker %d went from %s into a wall at %s", seconds(), i, from, to);
                }
                from = to;
            }
            for (int j = 0; j < i; j++) {
                double least = 0.99 * (radius + radii[j]);
                if (Math.abs(xs[i] - xs[j]) < least && feet.distanceTo(after.get(j)) < least) {
                    fail("at %s s, walkers at %s and %s overlap", seconds(), feet, after.get(j));
                }
            }
        }
    }
}
