package citadel.system.movement;

import citadel.map.Vec3;
import citadel.testing.Bits;
import citadel.testing.Kinds;
import citadel.testing.Moves;
import citadel.testing.Received;
import citadel.testing.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A game client that plays the {@link Course} with a starter character and reports where it is, through a slow link.
 * Its number chooses the character, the frame rate, the rate of reports and the delay. Times are in seconds.
 */
final class HonestPlayer {
    private static final int ROOM_SIZE = 8;
    private static final int REPORTS_KEPT = 60;

    private final int number;
    private final Starter starter;
    private final double frameTime;
    private final double reportTime;
    private final double delay;
    private final Consumer<byte[]> socket;
    private final Supplier<List<Received>> arrivals;
    private final DelayLine<byte[]> outgoing;
    private final DelayLine<Received> incoming;
    private final Wanderer wanderer;
    private final Queue<String> lastReports = new ArrayDeque<>();
    private CharacterController controller;
    private long avatar;
    private double clock;
    private double reportAt;
    private double platformsStartedAt = Double.NEGATIVE_INFINITY;
    private boolean platformsGoOut;

    /** What led up to the first refusal, or null. */
    String refusal;

    /** @param arrivals takes the frames that have come from the server */
    HonestPlayer(int number, Consumer<byte[]> socket, Supplier<List<Received>> arrivals) {
        Random random = new Random(31L * number * number + 7919L * number);
        this.number = number;
        this.socket = socket;
        this.arrivals = arrivals;
        starter = List.of(Starter.UNREAL, Starter.UNITY, Starter.GODOT).get(number % 3);
        frameTime = 1.0 / List.of(30, 60, 60, 144).get(random.nextInt(4));
        reportTime = 1.0 / List.of(10, 20, 30, 60, 60).get(number % 5);
        delay = List.of(0.0, 0.04, 0.15, 0.25).get(number % 4);
        outgoing = new DelayLine<>(random, delay);
        incoming = new DelayLine<>(random, delay);
        wanderer = new Wanderer(random);
        socket.accept(Wire.create(Course.mapName(starter.isUnreal()) + number / (3 * ROOM_SIZE)));
        socket.accept(Moves.presence(0, Course.toWire(standingAt(Course.SPAWN).position(), starter.isUnreal())));
    }

    /** Runs the frames that are due, and counts each report under what the character was doing. */
    void play(double now, Map<String, Integer> reports) {
        arrivals.get().forEach(frame -> incoming.add(frame, now));
        incoming.deliver(now, frame -> read(frame, now));
        while (controller != null && refusal == null && clock + frameTime <= now) {
            clock += frameTime;
            List<Block> platforms = platforms();
            Vec3 stick = wanderer.stick(controller.feet(), platforms, clock, frameTime);
            controller.step(stick, wanderer.jumps(frameTime), frameTime, platforms);
            if (clock >= reportAt) {
                reportAt = Math.max(clock, reportAt + reportTime);
                report();
                reports.merge(controller.activity(), 1, Integer::sum);
            }
        }
        deliver(now);
    }

    void deliver(double now) {
        outgoing.deliver(now, socket);
    }

    private void report() {
        Vec3 position = Course.toWire(controller.position(), starter.isUnreal());
        outgoing.add(Moves.state(avatar, position, Course.toWire(controller.velocity(), starter.isUnreal())), clock);
        lastReports.add(String.format(
                Locale.ROOT,
                "%.3f s: %.1f %.1f %.1f %s",
                clock,
                position.x(),
                position.y(),
                position.z(),
                controller.activity()));
        if (lastReports.size() > REPORTS_KEPT) {
            lastReports.remove();
        }
    }

    private void read(Received frame, double now) {
        if (frame.kind() == Course.PLATFORMS_START) {
            platformsStartedAt = now;
            platformsGoOut = frame.text().equals("out");
        } else if (frame.kind() == Kinds.SPAWN && controller == null) {
            Bits in = new Bits(frame.body());
            avatar = in.take(32);
            in.take(16);
            in.take(64);
            Vec3 start = Course.fromWire(in.vec3(), starter.isUnreal());
            controller = standingAt(new Vec3(start.x(), 0, start.z()));
            clock = now;
        } else if (frame.kind() == Kinds.CORRECTION && refusal == null && frame.body()[44] == 0) {
            refusal = "player %d (%s, %.0f reports a second, %.2f s of delay) was refused after these, in cm:%n%s"
                    .formatted(number, starter.engine(), 1 / reportTime, delay, String.join("\n", lastReports));
        }
    }

    private CharacterController standingAt(Vec3 feet) {
        return new CharacterController(starter, feet, platforms());
    }

    /** Where this client shows them. They set off when the script's message arrives. */
    private List<Block> platforms() {
        List<Block> poses = new ArrayList<>();
        for (Course.Platform platform : Course.PLATFORMS) {
            double done = Math.max(0, Math.min(1, (clock - platformsStartedAt) / platform.seconds()));
            poses.add(platform.at(platformsGoOut ? done : 1 - done));
        }
        return poses;
    }
}
