package citadel.bench;

import citadel.map.Agent;
import citadel.map.BakedNavigation;
import citadel.map.FloatList;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.OffMeshLink;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.nav.MeshNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** What a room's own changes cost: making them, beside C++ DetourTileCache, and finding paths among them. */
final class ObstacleBenchmark {
    /** In a room whose paths are timed. */
    private static final int CHANGES = 20;

    private static final int CLUTTER = 500;
    private static final double HEIGHT = 2;

    /** The peer bakes the level itself, so a few places at the edge of our mesh are not on its own. */
    private static final double LEAST_SHARE_BLOCKED = 0.85;

    private final Scene scene;
    private final Random random = new Random(1);

    ObstacleBenchmark(Scene scene) {
        this.scene = scene;
    }

    /** Each obstacle is added alone, and the navmesh is brought up to date before the next. */
    void adding(Workshop workshop, int count, int rounds, Results results) throws IOException {
        List<Obstacle> obstacles = IntStream.range(0, count)
                .mapToObj(i -> obstacleOn(scene.randomPlace(random)))
                .toList();
        Navigator cluttered = walker(addOneByOne(obstacles));
        for (Obstacle obstacle : obstacles) {
            Vec3 base = obstacle.center().minus(new Vec3(0, HEIGHT / 2, 0));
            if (Objects.requireNonNull(cluttered.nearestPoint(base)).distanceTo(base)
                    < Scene.SETTINGS.agent().radius()) {
                throw new IllegalStateException("the ground under " + obstacle + " is still walkable");
            }
        }
        List<LongSupplier> contestants = new ArrayList<>();
        contestants.add(Race.timed(() -> addOneByOne(obstacles).obstacles().size()));
        handOver(workshop, obstacles);
        try (Driver peer = workshop.start("tilecache", "level-vertices", "level-indices")) {
            if (peer != null) {
                double blocked = Arrays.stream(peer.ask("answers obstacles")).sum();
                if (blocked < LEAST_SHARE_BLOCKED * count) {
                    throw new IllegalStateException("only " + blocked + " of DetourTileCache's obstacles took effect");
                }
                contestants.add(() -> peer.askNumber("time obstacles"));
            }
            double[] nanos = Race.warmMedians(rounds, contestants);
            results.put("obstacle_us", nanos[0] / count / 1000);
            if (peer != null) {
                results.put("obstacle_tilecache_us", nanos[1] / count / 1000);
                results.put("obstacle_speedup", nanos[1] / nanos[0]);
            }
        }
    }

    /** The changes stand on corners halfway along routes of the set, where its traffic is; or else anywhere. */
    void paths(Pairs far, int rounds, Results results) {
        Overlay withObstacles = new Overlay(scene.level);
        Overlay scattered = new Overlay(scene.level);
        Overlay withLinks = new Overlay(scene.level);
        for (int pair = 0; pair < CHANGES; pair++) {
            List<Vec3> route = ((PathResult.Route) far.find(scene.navigator(), pair)).points();
            Vec3 halfway = route.get(route.size() / 2);
            withObstacles.addObstacle(obstacleOn(halfway));
            Vec3 landing = Objects.requireNonNull(scene.navigator().randomPointNear(halfway, 10, random));
            withLinks.addLink(new OffMeshLink(halfway, landing, true, 1));
        }
        for (int i = 0; i < CHANGES; i++) {
            scattered.addObstacle(
                    obstacleOn(Objects.requireNonNull(scene.navigator().randomPoint(random))));
        }
        Overlay cluttered = new Overlay(scene.level);
        for (int i = 0; i < CLUTTER; i++) {
            cluttered.addObstacle(
                    obstacleOn(Objects.requireNonNull(scene.navigator().randomPoint(random))));
        }
        Navigator blocked = walker(withObstacles);
        Navigator linked = walker(withLinks);
        Pairs diverted = far.only(pair -> !far.find(blocked, pair).equals(far.find(scene.navigator(), pair)));
        double[] nanos = Race.warmMedians(
                rounds,
                List.of(
                        Race.timed(() -> far.findAll(scene.navigator())),
                        Race.timed(() -> far.findAll(blocked)),
                        Race.timed(() -> far.findAll(linked)),
                        Race.timed(() -> diverted.findAll(scene.navigator())),
                        Race.timed(() -> diverted.findAll(blocked)),
                        Race.timed(() -> far.findAll(walker(scattered))),
                        Race.timed(() -> far.findAll(walker(cluttered)))));
        results.put("path_far_obstacles_speed_ratio", nanos[0] / nanos[1]);
        results.put("path_far_scattered_obstacles_speed_ratio", nanos[0] / nanos[5]);
        results.put("path_far_cluttered_speed_ratio", nanos[0] / nanos[6]);
        results.put("path_far_links_speed_ratio", nanos[0] / nanos[2]);
        results.put("path_far_diverted_share", (double) diverted.count() / far.count());
        results.put("path_far_diverted_speed_ratio", nanos[3] / nanos[4]);
    }

    /** On the same town with patches of mud over about a seventh of its ground, priced and not. */
    void costs(Pairs far, int rounds, Results results) throws MapException {
        TriangleMesh level = scene.level.map().collision();
        char[] ids = new char[level.triangleCount()];
        for (int triangle = 0; triangle < ids.length; triangle++) {
            int corner = 3 * level.indices()[3 * triangle];
            double wave = Math.sin(level.coordinates()[corner] / 13) * Math.sin(level.coordinates()[corner + 2] / 11);
            ids[triangle] = (char) (wave > 0.6 ? 1 : 0);
        }
        GameMap muddy = scene.level.map().withSurfaces(new Surfaces(List.of("Mud"), ids));
        BakedNavigation baked = Baker.bake(muddy, BakeProgress.NONE);
        Navigator free = Objects.requireNonNull(Level.of(muddy, baked).navigator());
        GameMap withCosts = muddy.withRules(WalkRules.NONE.withSurfaces(Map.of("Mud", 4.0), Set.of()));
        Navigator priced = Objects.requireNonNull(Level.of(withCosts, baked).navigator());
        double[] nanos = Race.warmMedians(
                rounds, List.of(Race.timed(() -> far.findAll(free)), Race.timed(() -> far.findAll(priced))));
        results.put("path_far_surfaces_us", nanos[0] / far.count() / 1000);
        results.put("path_far_costs_us", nanos[1] / far.count() / 1000);
    }

    /** A turned box or a cylinder, 1 to 3 m across. */
    private Obstacle obstacleOn(Vec3 ground) {
        Vec3 center = ground.plus(new Vec3(0, HEIGHT / 2, 0));
        Vec3 size = new Vec3(random.nextDouble(1, 3), HEIGHT, random.nextDouble(1, 3));
        return random.nextBoolean()
                ? new Obstacle.Box(center, size, random.nextDouble(Math.PI))
                : new Obstacle.Cylinder(center, size.x() / 2, HEIGHT);
    }

    private Overlay addOneByOne(List<Obstacle> obstacles) {
        Overlay room = new Overlay(scene.level);
        for (Obstacle obstacle : obstacles) {
            room.addObstacle(obstacle);
            Race.sink = walker(room).terrain().version();
        }
        return room;
    }

    private static MeshNavigator walker(Overlay room) {
        return (MeshNavigator) Objects.requireNonNull(room.navigator(Agent.DEFAULT_NAME));
    }

    private void handOver(Workshop workshop, List<Obstacle> obstacles) throws IOException {
        TriangleMesh level = scene.level.map().collision();
        workshop.write("level-vertices", level.coordinates());
        workshop.write("level-indices", level.indices());
        FloatList values = new FloatList();
        for (Obstacle obstacle : obstacles) {
            Vec3 half = obstacle instanceof Obstacle.Box box
                    ? box.size().times(0.5)
                    : new Vec3(((Obstacle.Cylinder) obstacle).radius(), HEIGHT / 2, 0);
            for (Vec3 vector : List.of(obstacle.center(), half)) {
                values.add((float) vector.x(), (float) vector.y(), (float) vector.z());
            }
            values.add(obstacle instanceof Obstacle.Box box ? (float) box.yaw() : 0);
        }
        workshop.write("obstacles", values.toArray());
    }
}
