package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.fixtures.Corpus;
import citadel.map.Agent;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.Overlay;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MovementRules;
import citadel.spatial.movement.PlayerBody;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a player costs: a simulated step, and the check of a reported move. The peer is a headless Godot, which moves the
 * same players with its own controller. {@code bench/godot/players.gd} has the same figures as this class.
 */
final class MoveBenchmark {
    private static final int STEPS = 300;
    private static final double STEP = 1.0 / 60;
    private static final int STEPS_A_REPORT = 3;
    private static final double SPEED = 5;
    private static final Vec3 UP = new Vec3(0, 1, 0);
    private static final String GODOT = "godot3-server";

    /** The two slide along walls and climb steps differently, so the distances that they cover agree only so far. */
    private static final double DISTANCE_TOLERANCE = 0.2;

    private final Scene scene;
    private final MovementRules rules;
    private final List<Vec3> starts;

    /** Where each player's feet are at each step. */
    private final Vec3[][] tracks;

    MoveBenchmark(Scene scene, int players) {
        this.scene = scene;
        rules = new Overlay(scene.level).rules();
        Random random = new Random(1);
        starts = Stream.generate(() -> Objects.requireNonNull(scene.navigator().randomPoint(random)))
                .limit(players)
                .toList();
        tracks = new Vec3[players][STEPS];
    }

    static boolean hasPeer() throws InterruptedException {
        return Driver.isInstalled("which", GODOT);
    }

    void run(Workshop workshop, int rounds, Results results) throws IOException, InterruptedException {
        double[] nanos = Race.warmMedians(rounds, List.of(Race.timed(this::simulate), Race.timed(this::check)));
        double steps = (double) starts.size() * STEPS;
        results.put("simulated_step_us", nanos[0] / steps / 1000);
        results.put("checked_move_us", nanos[1] / (steps / STEPS_A_REPORT) / 1000);
        if (hasPeer()) {
            double peer = timeGodot(workshop);
            results.put("godot_step_us", peer / steps / 1000);
            results.put("simulated_step_speedup", peer / nanos[0]);
            results.put("checked_move_speedup", peer / STEPS_A_REPORT / nanos[1]);
        } else {
            System.err.println("Leaving out Godot. To include it: sudo apt install " + GODOT);
        }
    }

    /** Each player runs in a wide curve, and jumps twice. */
    private long simulate() {
        Agent agent = Scene.SETTINGS.agent();
        var settings = new PlayerBody.Settings(agent.radius(), agent.height(), SPEED, 1.2, 9.8, 0, false, false);
        for (int player = 0; player < starts.size(); player++) {
            PlayerBody body = new PlayerBody(rules, scene.level.markers(), settings, starts.get(player), 0);
            for (int step = 0; step < STEPS; step++) {
                double heading = player + 0.01 * step;
                body.step(new Vec3(Math.sin(heading), 0, Math.cos(heading)).times(SPEED), step % 150 == 60, STEP);
                tracks[player][step] = body.feet();
            }
        }
        return tracks[0][STEPS - 1].hashCode();
    }

    private long check() {
        MoveLimits limits = MoveLimits.defaultFor(scene.level.collision());
        for (Vec3[] track : tracks) {
            MoveValidator validator = rules.newMoveValidator(limits, track[0], 0);
            for (int step = STEPS_A_REPORT - 1; step < STEPS; step += STEPS_A_REPORT) {
                if (!validator.check(track[step], step * STEP).isAccepted()) {
                    throw new IllegalStateException("an honest move to " + track[step] + " was refused");
                }
            }
        }
        return tracks.length;
    }

    /** Returns the nanoseconds of a round. */
    private double timeGodot(Workshop workshop) throws IOException, InterruptedException {
        TriangleMesh level = scene.level.map().collision();
        float[] corners = new float[3 * level.indices().length];
        for (int corner = 0; corner < level.indices().length; corner++) {
            System.arraycopy(level.coordinates(), 3 * level.indices()[corner], corners, 3 * corner, 3);
        }
        workshop.write("level-corners", corners);
        workshop.write("starts", Workshop.flatten(starts));
        String script = Corpus.projectRoot().resolve("bench/godot/players.gd").toString();
        // Godot keeps running after an error in its script.
        ProcessBuilder godot = new ProcessBuilder("timeout", "100", GODOT, "--script", script)
                .directory(workshop.folder().toFile())
                .redirectErrorStream(true);
        godot.environment().put("HOME", workshop.folder().toString());
        Process process = godot.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        Matcher result = Pattern.compile("result (\\S+) (\\S+)").matcher(output);
        if (process.waitFor() != 0
                || !result.find()
                || Math.abs(Double.parseDouble(result.group(2)) / distance() - 1) > DISTANCE_TOLERANCE) {
            throw new IllegalStateException("our players went " + distance() + " m, and Godot printed:\n" + output);
        }
        return Double.parseDouble(result.group(1));
    }

    private double distance() {
        double distance = 0;
        for (Vec3[] track : tracks) {
            for (int step = 1; step < STEPS; step++) {
                distance += track[step].minus(track[step - 1]).without(UP).length();
            }
        }
        return distance;
    }
}
