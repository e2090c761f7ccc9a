package citadel.spatial.movement;

import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of the cases of {@link BodyCasesTest}. What goes in and comes out has Y up, whatever the map has. */
final class BodyCase {
    private static final double STEP = 1.0 / 60;
    /** The corners of a block's faces. Bits 0, 1 and 2 of each choose its x, y and z. */
    private static final int[] FACES = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};

    private final UpAxis up;
    /** Swapping two axes mirrors the level, which reverses every turn. */
    private final int turn;

    private final Map<String, Double> settings =
            new HashMap<>(Map.of("radius", 0.3, "height", 1.8, "speed", 6.0, "jump", 1.25, "gravity", 10.0));
    private final List<Vec3> solid = new ArrayList<>();
    private final List<Vec3> ground = new ArrayList<>();
    private final List<Marker> markers = new ArrayList<>();
    private @Nullable Overlay room;
    private @Nullable PlayerBody player;
    private int ticks;

    BodyCase(UpAxis up) {
        this.up = up;
        turn = up == UpAxis.Y ? 1 : -1;
    }

    void set(String name, double value) {
        settings.put(name, value);
    }

    Vec3 feet() {
        return up.upright(player().feet());
    }

    boolean isGrounded() {
        return player().body().isGrounded();
    }

    void build(String command, double[] n) throws MapException {
        switch (command) {
            case "floor" -> {
                double[] corners = {-n[0], 0, -n[0], -n[0], 0, n[0], n[0], 0, n[0], n[0], 0, -n[0]};
                IntStream.range(0, 4).forEach(i -> (get("flat") > 0 ? ground : solid).add(at(corners, 3 * i)));
            }
            case "quad" -> IntStream.range(0, 4).forEach(i -> solid.add(at(n, 3 * i)));
            case "block" -> {
                for (int bits : FACES) {
                    solid.add(up.vector(n[3 * (bits & 1)], n[1 + 3 * (bits >> 1 & 1)], n[2 + 3 * (bits >> 2)]));
                }
            }
            case "ladder", "water" -> {
                Marker.Rotation tilt =
                        new Marker.Rotation((float) Math.sin(turn * n[6] / 2), 0, 0, (float) Math.cos(n[6] / 2));
                markers.add(new Marker("", command, at(n, 0), tilt, at(n, 3), Map.of()));
            }
            case "start" -> start(at(n, 0));
            case "box" -> room().addObstacle(new Obstacle.Box(at(n, 0), at(n, 3), turn * n[6]));
            case "cylinder" -> room().addObstacle(new Obstacle.Cylinder(at(n, 0), n[3] / 2, n[4], turn * n[6]));
            case "actor" -> room().putSolidActor(1, at(n, 0), n[3] / 2, n[4]);
            case "move" -> room().moveObstacle((long) n[0], at(n, 1), turn * n[4], n[5] * STEP);
            case "push" -> player().push(at(n, 0));
            default -> throw new IllegalArgumentException(command);
        }
    }

    void run(String command, double[] n) {
        boolean wanders = command.equals("wander");
        long seed = (long) n[1];
        Vec3 wanted = wanders ? Vec3.ZERO : at(n, 1);
        for (int step = 0; step < n[0]; step++) {
            boolean jump = command.equals("jump") && step == 0;
            if (wanders && step % 20 == 0) {
                // Park and Miller's generator, which is exact in JavaScript too.
                seed = seed * 48_271 % 2_147_483_647;
                wanted = up.vector(seed % 13 - 6.0, 0, seed % 11 - 5.0);
                jump = seed % 3 == 0;
            }
            if (room().advanceTo(++ticks * STEP)) {
                player().body().followObstacles();
            }
            player().step(wanted, jump, STEP);
        }
    }

    private void start(Vec3 feet) throws MapException {
        GameMap map = GameMap.of("case", mesh(solid))
                .withFrame(new Frame(up, 1))
                .withAgent(new Agent(0.3, 1.8, 0.4, 45))
                .withMarkers(markers);
        Level level = Level.withoutNavigation(
                get("flat") > 0 ? map.withGround(mesh(ground)).withGrid(new Grid(1, 1)) : map);
        room = new Overlay(level);
        PlayerBody.Settings body = new PlayerBody.Settings(
                get("radius"),
                get("height"),
                get("speed"),
                get("jump"),
                get("gravity"),
                (int) get("airJumps"),
                get("fly") > 0,
                false);
        player = new PlayerBody(room.rules(), level.markers(), body, feet, 0);
    }

    private static TriangleMesh mesh(List<Vec3> quads) throws MapException {
        float[] coordinates = new float[3 * quads.size()];
        for (int i = 0; i < quads.size(); i++) {
            coordinates[3 * i] = (float) quads.get(i).x();
            coordinates[3 * i + 1] = (float) quads.get(i).y();
            coordinates[3 * i + 2] = (float) quads.get(i).z();
        }
        int[] indices = IntStream.range(0, quads.size() / 4)
                .flatMap(quad -> IntStream.of(0, 1, 2, 0, 2, 3).map(corner -> 4 * quad + corner))
                .toArray();
        return TriangleMesh.of(coordinates, indices);
    }

    private Vec3 at(double[] numbers, int first) {
        return up.vector(numbers[first], numbers[first + 1], numbers[first + 2]);
    }

    private double get(String setting) {
        return settings.getOrDefault(setting, 0.0);
    }

    private Overlay room() {
        return Objects.requireNonNull(room);
    }

    private PlayerBody player() {
        return Objects.requireNonNull(player);
    }
}
