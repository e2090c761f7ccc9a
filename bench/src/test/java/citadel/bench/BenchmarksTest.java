package citadel.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import citadel.fixtures.Integration;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** That the benchmarks run and that the peers agree with us, on a small town. No time is judged here. */
class BenchmarksTest {
    private static Scene scene;

    private final Results results = new Results();

    @TempDir
    Path folder;

    @BeforeAll
    static void bake() throws Exception {
        scene = new Scene(Scene.map("100"));
    }

    @Test
    @Integration
    void detourFindsTheSameRoutesAndNoShorterOnes() throws Exception {
        Workshop workshop = new Workshop(folder.resolve("scratch"));
        assumeTrue(workshop.has("detour"), "needs g++ and librecast-dev");
        try (PathBenchmark benchmark = new PathBenchmark(scene, workshop)) {
            benchmark.run(Pairs.far(scene, 300), 1, results);
            benchmark.run(Pairs.unreachable(scene, 50), 1, results);
        }
        results.write(folder.resolve("results.json"));

        var written = new ObjectMapper().readTree(folder.resolve("results.json").toFile());
        assertThat(written.get("path_length_ratio").asDouble()).isBetween(0.9, 0.995);
        assertThat(written.has("path_far_speedup") && written.has("path_unreachable_speedup"))
                .isTrue();
    }

    @Test
    @Integration
    void ourCrowdAndDetoursBothKeepMoving() throws Exception {
        Workshop workshop = new Workshop(folder.resolve("scratch"));
        assumeTrue(workshop.has("crowd"), "needs g++ and librecast-dev");
        new CrowdBenchmark(scene, 40).run(workshop, 6, results);

        assertThat(results.get("crowd_speedup")).isNotNaN();
        assertThat(results.get("crowd_mean_speed")).isBetween(3.3, 3.5);
        assertThat(results.get("crowd_detour_mean_speed")).isBetween(2.5, 3.6);
        assertThat(results.get("crowd_detour_goals_reached")).isPositive();
        assertThat(results.get("crowd_goals_reached"))
                .isGreaterThanOrEqualTo(results.get("crowd_detour_goals_reached"));
    }

    @Test
    @Integration
    void weAndColyseusDeliverEveryMessageInOrder() throws Exception {
        assumeTrue(RelayServer.Colyseus.isInstalled(), "needs npm ci --prefix bench/colyseus");
        RelayBenchmark.run(List.of(new RelayBenchmark.Workload("relay", 3, 4, 50, 5, 1)), folder, 1, results);

        assertThat(results.get("relay_p99_ms")).isPositive();
        assertThat(results.get("relay_colyseus_p99_ms")).isPositive();
    }

    @Test
    @Integration
    void forwardedMessagesArriveInOrderAndRedisCountsWhatRoomsCostIt() throws Exception {
        assumeTrue(RedisProcess.isInstalled(), "needs redis-server");
        List<RelayBenchmark.Workload> load = List.of(new RelayBenchmark.Workload("forward", 3, 4, 50, 5, 0));
        ClusterBenchmark.run(
                new ClusterBenchmark.Plan(load, 1, List.of(2), 10, Duration.ofMillis(1100), 2000), folder, results);

        assertThat(results.get("forward_median_ms")).isPositive();
        assertThat(results.get("redis_2_nodes_commands_per_node_second")).isPositive();
        assertThat(results.get("redis_2_nodes_commands_per_store_room_second")).isPositive();
        assertThat(results.get("redis_2_nodes_room_bytes")).isNotNaN();
    }

    @Test
    @Integration
    void embreeHitsWhatWeHit() throws Exception {
        Workshop workshop = new Workshop(folder.resolve("scratch"));
        assumeTrue(workshop.has("embree"), "needs g++ and libembree-dev");
        new RayBenchmark(scene).run(workshop, 20_000, 1, results);

        assertThat(results.get("ray_time_ratio")).isNotNaN();
    }

    @Test
    @Integration
    void obstaclesTakeEffectForUsAndForDetourTileCache() throws Exception {
        Workshop workshop = new Workshop(folder.resolve("scratch"));
        assumeTrue(workshop.has("tilecache"), "needs g++ and librecast-dev");
        new ObstacleBenchmark(scene).adding(workshop, 20, 1, results);

        assertThat(results.get("obstacle_speedup")).isNotNaN();
    }

    @Test
    @Integration
    void ourPlayersGoAsFarAsGodotsAndPassTheCheck() throws Exception {
        assumeTrue(MoveBenchmark.hasPeer(), "needs godot3-server");

        new MoveBenchmark(scene, 20).run(new Workshop(folder.resolve("scratch")), 1, results);

        assertThat(results.get("simulated_step_speedup")).isNotNaN();
    }

    @Test
    @Integration
    void theLuaProgramsGiveWhatTheyGiveInTheReferenceInterpreter() throws Exception {
        assumeTrue(LuaPrograms.hasPeer(), "needs lua5.4");

        LuaPrograms.run(0, 1, results);

        assertThat(results.get("lua_worst_time_ratio")).isGreaterThanOrEqualTo(results.get("lua_time_ratio"));
    }

    @Test
    @Integration
    void everyWriteToTheDatabaseIsCounted() throws Exception {
        new StorageBenchmark(1, 2).onSqlite(folder, results);

        assertThat(results.get("sqlite_put_speedup")).isNotNaN();
    }

    @Test
    void aDifferentAnswerFailsTheRun() {
        for (double[] lengths : new double[][] {{10, -1}, {-1, 10}, {12, 10}}) {
            assertThatThrownBy(() -> PathBenchmark.requireAgreement(
                            "peer", new double[] {lengths[0]}, new double[] {lengths[1]}))
                    .hasMessageContaining("pair 0");
        }
    }

    @Test
    void noRayLeaks() {
        assertThat(Leaks.count(100_000)).isZero();
    }
}
