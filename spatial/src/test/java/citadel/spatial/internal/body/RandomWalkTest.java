package citadel.spatial.internal.body;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Integration;
import citadel.fixtures.Town;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.Levels;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Obstacles;
import citadel.spatial.movement.BodyOptions;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Bodies run and jump at random, 60,000 steps on each of 19 levels. None may touch or cross a triangle, and no move of
 * theirs may be refused when they report it as players would. Nor may those of players who follow the navmesh's paths.
 */
class RandomWalkTest {
    private static final int STEPS = 60_000;
    private static final int STEPS_A_WALK = 1500;
    private static final double STEP = 1.0 / 60;
    private static final Vec3 UP = new Vec3(0, 1, 0);

    private final Random random = new Random(1);
    private final List<String> faults = new ArrayList<>();

    @Integration
    @ParameterizedTest
    @ValueSource(
            strings = {
                "meshes/recast/dungeon.obj",
                "meshes/recast/nav_test.obj",
                "meshes/recast/undulating.obj",
                "meshes/levels/proto-level.glb",
                "meshes/levels/tower-big.glb",
                "grids/arena.tmx",
                "grids/den312d.tmx",
                "grids/maze-100-1.tmx",
                "grids/room-100-10.tmx",
                "tmx/excalibur/example/orthogonal/orthogonal.tmx",
                "tmx/excalibur/example/isometric/isometric.tmx",
                "tmx/excalibur/example/formats/example-city.tmx"
            })
    void corpusLevels(String name) throws MapException {
        // The isometric example marks even its ground as solid, which leaves nowhere to walk.
        List<String> passable = name.endsWith("isometric.tmx") ? List.of("@layer=Ground") : List.of();
        GameMap map = Cooker.cook(Corpus.require(name), CookOptions.NONE.withSelectors(List.of(), passable))
                .map();
        walkOver(map);
        followPaths(map);
    }

    @ParameterizedTest
    @ValueSource(strings = {"courtyard.tmx", "tower.obj", "watermill.blockmap"})
    void sampleMaps(String name) throws MapException {
        GameMap map = cook(Corpus.projectRoot().resolve("maps").resolve(name));
        walkOver(map);
        followPaths(map);
    }

    @Test
    void theTown() throws MapException {
        walkOver(Town.generate(Town.STANDARD_SIDE / 4));
    }

    @Test
    void aMaze() throws MapException {
        walkOver(FlatLevel.of(FlatLevel.maze(12, 1)));
    }

    @Test
    void aYardOfThinWallsStepsAndRamps() throws MapException {
        Blockout yard = new Blockout().floor(-30, -30, 30, 30, 0);
        for (int i = 0; i < 160; i++) {
            double x = random.nextDouble(-25, 25);
            double z = random.nextDouble(-25, 25);
            double dx = random.nextDouble(1, 5);
            double dz = random.nextDouble(-4, 4);
            double top = random.nextDouble(0.1, 3);
            switch (i % 4) {
                case 0 -> yard.prism(new double[] {x, z, x + dx, z + dz, x + dx, z + dz + 0.02, x, z + 0.02}, 0, top);
                case 1 -> yard.pillar(x, z, dx / 3, 3 + i % 7, dz, 0, top / 2);
                case 2 -> yard.ramp(x, z, x + dx, z + 3, 0, top);
                default -> yard.box(x, z, x + dx, z + 2, top, top + 0.1);
            }
        }
        walkOver(yard.map("yard"));
    }

    /** The oracle has them as triangles. */
    @Test
    void aRoomsObstacles() throws MapException {
        Blockout floor = new Blockout().floor(-30, -30, 30, 30, 0);
        Obstacles obstacles = new Obstacles(UpAxis.Y);
        LevelCollision collision = new LevelCollision(floor.map("floor")).with(obstacles);
        for (int id = 1; id <= 200; id++) {
            double side = random.nextDouble(0.1, 3);
            double height = random.nextDouble(0.1, 3);
            double yaw = random.nextDouble(7);
            Vec3 centre = new Vec3(random.nextDouble(-25, 25), height / 2, random.nextDouble(-25, 25));
            obstacles.add(id, new Obstacle.Box(centre, new Vec3(side, height, side), yaw));
            floor.pillar(centre.x(), centre.z(), side / Math.sqrt(2), 4, Math.PI / 4 - yaw, 0, height);
        }
        walkOver(floor.map("crates"), collision);
    }

    private static GameMap cook(Path file) throws MapException {
        return Cooker.cook(file, CookOptions.NONE).map();
    }

    private void walkOver(GameMap map) throws MapException {
        walkOver(map, new LevelCollision(map));
    }

    private void walkOver(GameMap map, LevelCollision collision) throws MapException {
        WallOracle oracle = new WallOracle(map);
        WallOracle ground = new WallOracle(GameMap.of("ground", map.ground()));
        double travelled = 0;
        int grounded = 0;
        int steps = 0;
        for (int walk = 0; steps < STEPS; walk++) {
            SweptBody body = spawn(map, collision, oracle, walk);
            List<Vec3> track = new ArrayList<>(List.of(body.position()));
            double lowest = collision.isFlat()
                    ? 0
                    : map.collision().bounds().min().y() - 20 * body.shape().halfHeight();
            // Every fifth body is thrown about much faster than a player may go.
            boolean wild = walk % 5 == 4;
            while (track.size() <= STEPS_A_WALK && body.position().y() > lowest) {
                Vec3 from = body.position();
                steer(body, collision, wild);
                body.step(STEP);
                check(oracle, body, from);
                track.add(body.position());
                travelled += from.distanceTo(body.position());
                grounded += body.isGrounded() ? 1 : 0;
                steps++;
            }
            if (!wild) {
                report(
                        collision,
                        collision.isFlat() ? upToTheEdge(ground, track) : track,
                        body.shape().halfHeight());
            }
        }
        assertThat(faults).as("%s: %d faults", map.name(), faults.size()).isEmpty();
        assertThat(grounded).isGreaterThan(steps / 3);
        assertThat(travelled / (steps * STEP)).isGreaterThan(collision.agent().radius() * 3);
    }

    /** A body falls off the edge of a 2D map, where a player is stopped. */
    private static List<Vec3> upToTheEdge(WallOracle ground, List<Vec3> track) throws MapException {
        Vec3 far = UP.times(1e3);
        int end = 1;
        while (end < track.size()
                && ground.separates(track.get(end).plus(far), track.get(end).minus(far))) {
            end++;
        }
        return track.subList(0, end);
    }

    /** Along paths between random places: on their straight legs, and with the feet on the ground under the axis. */
    private void followPaths(GameMap map) throws MapException {
        LevelCollision collision = new LevelCollision(map);
        Navigator navigator = Levels.bake(map).navigator();
        WallOracle oracle = new WallOracle(map);
        Agent agent = collision.agent();
        int steps = 0;
        for (int walk = 0; walk < 400 && steps < STEPS / 3; walk++) {
            Vec3 toFeet = UP.times(-0.55 * agent.height());
            Vec3 from = spawn(map, collision, oracle, 0).position().plus(toFeet);
            Vec3 to = spawn(map, collision, oracle, 0).position().plus(toFeet);
            // A route ends at its goal as it was given, even if that is on a hedge beside the navmesh.
            Hit underGoal = collision.groundBelow(to.minus(toFeet), agent.height());
            if (underGoal != null
                    && underGoal.surface() != null
                    && map.rules().unwalkable().contains(underGoal.surface())) {
                continue;
            }
            if (navigator.findPath(from, to, false) instanceof PathResult.Route route) {
                List<Vec3> legs = along(route.points(), random.nextDouble(1, 4) * agent.height() * STEP);
                List<Vec3> grounded = new ArrayList<>();
                for (Vec3 point : legs) {
                    Hit ground = collision.groundBelow(point.plus(UP.times(agent.height() / 2)), agent.height());
                    grounded.add(ground == null ? point : ground.point());
                }
                Vec3 toCentre = UP.times(agent.height() / 2);
                for (List<Vec3> feet : List.of(legs, grounded)) {
                    report(collision, feet.stream().map(toCentre::plus).toList(), agent.height() / 2);
                }
                steps += legs.size();
            }
        }
        assertThat(faults)
                .as("%s: %d faults on paths", map.name(), faults.size())
                .isEmpty();
        assertThat(steps).isGreaterThan(STEPS_A_WALK);
    }

    private static List<Vec3> along(List<Vec3> corners, double stride) {
        List<Vec3> track = new ArrayList<>(List.of(corners.get(0)));
        for (int i = 1; i < corners.size(); i++) {
            Vec3 leg = corners.get(i).minus(corners.get(i - 1));
            double strides = Math.ceil(leg.length() / stride);
            for (int k = 1; k <= strides; k++) {
                track.add(corners.get(i - 1).plus(leg.times(k / strides)));
            }
        }
        return track;
    }

    /** Standing or crouched, a capsule, a thinner one or a box, on a random floor where it fits. */
    private SweptBody spawn(GameMap map, LevelCollision collision, WallOracle oracle, int walk) throws MapException {
        Agent agent = collision.agent();
        double height = agent.height() * (walk % 4 == 3 && !collision.isFlat() ? 0.5 : 1);
        Shape shape = walk % 3 == 2
                ? Shape.box(agent.radius(), height)
                : Shape.capsule(agent.radius() * (walk % 3 == 1 ? 0.8 : 1), height);
        double gravity = BodyOptions.defaultFor(collision).gravity();
        BodyOptions options = new BodyOptions(shape, gravity, 0, 0, 1e9, agent.climb(), agent.slope());
        TriangleMesh mesh = map.collision();
        for (int attempt = 0; attempt < 100_000; attempt++) {
            Vec3 near = mesh.vertex(random.nextInt(mesh.vertexCount()))
                    .plus(heading().times(random.nextDouble(8 * agent.radius())));
            Hit floor = collision.groundBelow(near.plus(UP.times(agent.height())), 4 * agent.height());
            if (floor != null && floor.normal().y() > 0.8 && (floor.point().y() == 0 || !collision.isFlat())) {
                Vec3 centre = floor.point().plus(UP.times(0.55 * height));
                boolean inFlatWall = collision.isFlat() && oracle.separates(centre, centre.plus(UP.times(1e6)));
                if (!oracle.overlaps(shape, centre) && !inFlatWall && !collision.sphereOverlap(centre, 0)) {
                    return new SweptBody(collision, options, centre, Vec3.ZERO);
                }
            }
        }
        throw new AssertionError("no free place on " + map.name());
    }

    private Vec3 heading() {
        double angle = random.nextDouble(2 * Math.PI);
        return new Vec3(StrictMath.cos(angle), 0, StrictMath.sin(angle));
    }

    private void steer(SweptBody body, LevelCollision collision, boolean wild) {
        double meter = collision.frame().unitsPerMeter();
        if (random.nextInt(30) == 0) {
            double[] speeds = {0, 0.3, 2, 5, 8, 14, MoveLimits.DEFAULT_SPEED};
            body.setIntent(heading().times(meter * speeds[random.nextInt(speeds.length)]));
        }
        if (body.isGrounded() && random.nextInt(90) == 0) {
            // On a 2D map it must not clear the walls.
            double height = collision.agent().height() * random.nextDouble(collision.isFlat() ? 0.3 : 0.8);
            body.addVelocity(UP.times(Math.sqrt(2 * 9.8 * meter * height)));
        }
        if (wild && random.nextInt(100) == 0) {
            body.addVelocity(heading().minus(UP.times(random.nextDouble())).times(meter * random.nextDouble(500)));
        }
    }

    private void check(WallOracle oracle, SweptBody body, Vec3 from) throws MapException {
        Vec3 to = body.position();
        if (to.equals(from)) {
            return;
        }
        if (oracle.overlaps(body.shape(), to)) {
            faults.add(body.shape() + " is in a wall at " + to);
        }
        double radius = body.shape().radius();
        if (oracle.separates(from, to) && (from.distanceTo(to) < 4 * radius || !oracle.joins(from, to, radius))) {
            faults.add(body.shape() + " went through a wall from " + from + " to " + to);
        }
    }

    /** As feet and as the centre: at 60, 20 and 10 Hz, with a fifth of them lost, and with stalls of up to two seconds. */
    private void report(LevelCollision collision, List<Vec3> track, double halfHeight) {
        for (double drop : new double[] {0, halfHeight}) {
            for (int period : new int[] {1, 3, 6}) {
                CollisionMoveValidator check =
                        Validators.on(collision, null, track.get(0).minus(UP.times(drop)), 0);
                check.setLimits(MoveLimits.defaultFor(collision).withLag(2.2));
                double stalledUntil = 0;
                for (int step = period; step < track.size(); step += period) {
                    if (step * STEP > stalledUntil && random.nextInt(300) < period) {
                        stalledUntil = step * STEP + random.nextDouble(2);
                    }
                    if (period < 6 && random.nextInt(5) == 0) {
                        continue;
                    }
                    Vec3 position = track.get(step).minus(UP.times(drop));
                    double now = Math.max(stalledUntil, step * STEP + random.nextDouble(0.05));
                    MoveVerdict verdict = check.check(position, now);
                    if (!verdict.isAccepted()) {
                        faults.add("%s from %s to %s, every %d steps, %s below the centre"
                                .formatted(verdict, check.position(), position, period, drop));
                        break;
                    }
                }
            }
        }
    }
}
