package citadel.bench;

import citadel.map.Agent;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.crowd.Steering;
import citadel.spatial.internal.crowd.Walker;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.movement.WalkOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Our crowd and C++ DetourCrowd, on the same polygons. Each agent walks a loop of stops, and is sent to the next as it
 * nears one, so all keep moving and a tick includes its share of planning. A tick also reads every position.
 */
final class CrowdBenchmark {
    private static final int STOPS = 8;
    private static final int TICKS_PER_ROUND = 100;
    /** That of Recast's demo, in metres a second. */
    private static final WalkOptions GAIT = WalkOptions.at(3.5);
    /** As in the C++ driver. */
    private static final double NEAR_RADII = 3;
    /** A crowd that averages less than this share of its speed is not doing the same work. */
    private static final double LEAST_PACE = 0.6;

    private final Scene scene;
    private final Agent agent;
    private final int count;
    private final List<Vec3> stops = new ArrayList<>();

    CrowdBenchmark(Scene scene, int count) {
        this.scene = scene;
        this.count = count;
        agent = scene.level.map().agentOrDefault();
        Random random = new Random(1);
        Vec3 street = Objects.requireNonNull(scene.navigator().randomPoint(random));
        while (stops.size() < STOPS * count) {
            Vec3 place = scene.randomPlace(random);
            int start = stops.size() / STOPS * STOPS;
            boolean fits = start == stops.size()
                    ? IntStream.range(0, start / STOPS)
                            .allMatch(other -> stops.get(other * STOPS).distanceTo(place) > 2 * agent.radius())
                    : stops.get(start).distanceTo(place) < scene.nearDistance();
            if (fits && scene.navigator().isReachable(street, place)) {
                stops.add(place);
            }
        }
    }

    void run(Workshop workshop, int rounds, Results results) throws IOException {
        new DetourMesh(scene.tiles).write(workshop.folder().resolve("tiles"));
        workshop.write(
                "tours",
                Workshop.flatten(stops.stream().map(scene.tiles.frame()::toNav).toList()));
        Race.warmUp(Race.timed(new Tours()::round));
        Tours ours = new Tours();
        try (Driver usual = detour(workshop, "high");
                Driver cheapest = detour(workshop, "low")) {
            List<LongSupplier> contestants = new ArrayList<>(List.of(Race.timed(ours::round)));
            if (usual != null && cheapest != null) {
                contestants.add(() -> usual.askNumber("time " + TICKS_PER_ROUND));
                contestants.add(() -> cheapest.askNumber("time " + TICKS_PER_ROUND));
            }
            double[] nanos = Race.medians(rounds, contestants);
            report("crowd", nanos[0], ours.walked, ours.stopsMade, rounds, results);
            if (usual != null && cheapest != null) {
                report("crowd_detour", nanos[1], usual, rounds, results);
                report("crowd_detour_lowest_quality", nanos[2], cheapest, rounds, results);
                results.put("crowd_speedup", nanos[1] / nanos[0]);
                results.put("crowd_lowest_quality_speedup", nanos[2] / nanos[0]);
            }
        }
    }

    private @Nullable Driver detour(Workshop workshop, String quality) throws IOException {
        NavFrame frame = scene.tiles.frame();
        return workshop.start(
                "crowd",
                "tiles",
                Float.toString(scene.tiles.tileWidth()),
                "tours",
                Integer.toString(STOPS),
                Double.toString(agent.radius() / frame.unit()),
                Double.toString(agent.height() / frame.unit()),
                Double.toString(GAIT.speed() / frame.unit()),
                Double.toString(Steering.STEP),
                quality);
    }

    private void report(String key, double nanos, Driver peer, int rounds, Results results) {
        double[] totals = peer.ask("walked 0");
        report(key, nanos, totals[0] * scene.tiles.frame().unit(), totals[1], rounds, results);
    }

    private void report(String key, double nanos, double walked, double stopsMade, int rounds, Results results) {
        double speed = walked / count / (rounds * TICKS_PER_ROUND * Steering.STEP);
        results.put(key + "_tick_us", nanos / TICKS_PER_ROUND / 1000);
        results.put(key + "_mean_speed", speed);
        // Each starts on a stop.
        results.put(key + "_goals_reached", stopsMade - count);
        if (speed < LEAST_PACE * GAIT.speed()) {
            throw new IllegalStateException(key + " averaged " + speed + " of " + GAIT.speed() + " metres a second");
        }
    }

    /** Our side. */
    private final class Tours {
        private final Steering crowd = new Steering(UpAxis.Y, agent.radius(), (walker, event) -> {});
        private final Walker[] walkers = new Walker[count];
        private final Vec3[] positions = new Vec3[count];
        private final int[] next = new int[count];
        private double walked;
        private int stopsMade;

        Tours() {
            for (int i = 0; i < count; i++) {
                walkers[i] = Objects.requireNonNull(
                        crowd.addWalker(i, scene.navigator(), stop(i), agent.radius(), agent.height()));
                positions[i] = walkers[i].position();
            }
        }

        long round() {
            for (int tick = 0; tick < TICKS_PER_ROUND; tick++) {
                for (int i = 0; i < count; i++) {
                    if (!walkers[i].isBusy() || positions[i].distanceTo(stop(i)) < NEAR_RADII * agent.radius()) {
                        stopsMade++;
                        next[i] = (next[i] + 1) % STOPS;
                        walkers[i].walkTo(stop(i), GAIT);
                    }
                }
                crowd.advance(Steering.STEP, this::read);
                crowd.deliverEvents();
            }
            return stopsMade;
        }

        private void read(Walker walker) {
            Vec3 position = walker.position();
            Vec3 moved = position.minus(positions[(int) walker.id]);
            walked += Math.sqrt(moved.x() * moved.x() + moved.z() * moved.z());
            positions[(int) walker.id] = position;
        }

        private Vec3 stop(int walker) {
            return stops.get(walker * STOPS + next[walker]);
        }
    }
}
