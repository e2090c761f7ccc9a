package citadel.cluster.registry;

import static citadel.cluster.registry.RegistryNode.meet;
import static citadel.cluster.registry.RegistryNode.soon;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.LoggedLines;
import citadel.cluster.redis.RedisFailure;
import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Integration;
import citadel.fixtures.Pages;
import citadel.server.catalog.CatalogLoader;
import citadel.server.config.ClusterSettings;
import citadel.testing.TestRedis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The table of nodes, placement and map hashes. */
@Integration
class NodesTest {
    @RegisterExtension
    final LoggedLines log = new LoggedLines();

    @TempDir
    Path folder;

    private final TestRedis server = TestRedis.start();
    private final RegistryNodes members = new RegistryNodes();
    private ClusterSettings settings;
    private RegistryNode a;
    private RegistryNode b;

    @BeforeEach
    void start() throws RedisFailure {
        settings = RegistryNode.steady(server, "game");
        a = members.join(settings);
        b = members.join(settings);
    }

    @AfterEach
    void stop() {
        members.close();
        server.close();
    }

    @Test
    void roomsGoToTheLeastLoadedNodeCountingThoseJustPlaced() throws RedisFailure {
        members.join(settings, RegistryNode.identity("127.0.0.1", 2));
        a.load = new NodeLoad(1, 4, 0, false);
        meet(a, b);

        // 5 against 0, and each new room weighs 2.
        assertThat(Stream.generate(() -> place("any")).limit(6))
                .containsExactly(id(b), id(b), id(b), id(a), id(b), id(a));
        assertThat(a.registry.place("any", Set.of(id(b))).orElseThrow().id()).isEqualTo(id(a));

        b.load = new NodeLoad(0, 0, 0, true);
        meet(a, b);
        assertThat(place("any")).isEqualTo(id(a));

        a.registry.drain();
        assertThat(a.registry.canHost("any")).isFalse();
        assertThat(a.registry.place("any", Set.of())).isEmpty();
        meet(a, b);
        assertThat(b.registry.node(id(a)).state()).isEqualTo(ClusterNode.State.DRAINING);
        assertThat(b.registry.place("any", Set.of())).isEmpty();
    }

    @Test
    void roomsGoOnlyWhereTheirMapIsIfAnyNodeHasIt() throws IOException {
        b.load = new NodeLoad(100, 1000, 0, false);
        publish(b, maps("b", ""));

        assertThat(place("floor")).isEqualTo(id(b));
        assertThat(a.registry.canHost("floor")).isFalse();
        assertThat(place("nowhere")).isEqualTo(id(a));
        assertThat(a.registry.mismatches()).isEmpty();
    }

    @Test
    void aMapThatDiffersIsReportedOnceUntilItIsMended() throws IOException {
        publish(a, maps("a", ""));
        publish(b, maps("b", "[agents.default]\nradius = 0.5"));
        meet(a, b);

        assertThat(a.registry.mismatches()).singleElement().satisfies(mismatch -> {
            assertThat(mismatch.map()).isEqualTo("floor");
            assertThat(mismatch.nodesByHash().values().stream()
                            .map(nodes -> nodes.get(0).id()))
                    .containsExactlyInAnyOrder(id(a), id(b));
        });
        assertThat(log.warnings()).as("one from each node").hasSize(2).allMatch(line -> line.contains("map=floor"));

        publish(b, maps("elsewhere", "# Only a comment differs."));
        assertThat(a.registry.mismatches()).isEmpty();
    }

    @Test
    void aLinkOnLoopbackBesideOneThatIsNotIsWarnedOf() throws RedisFailure {
        meet(a, b);
        assertThat(log.warnings()).isEmpty();

        members.join(settings, RegistryNode.identity("node-3.example", 1));

        assertThat(log.text()).contains("set their cluster.bind");
    }

    @Test
    void aRenewalCostsTheSameWithMoreRooms() {
        // These also finish the sweep that the end of a node began.
        meet(a, b);
        List<String> withNone = commandsOfARenewal();

        IntStream.range(0, 100).forEach(i -> a.open("room " + i));
        meet(a, b);

        assertThat(commandsOfARenewal()).contains("cmdstat_evalsha:calls=1").isEqualTo(withNone);
    }

    private List<String> commandsOfARenewal() {
        server.command("CONFIG", "RESETSTAT");
        a.registry.refresh().join();
        return server.command("INFO", "commandstats")
                .lines()
                .map(line -> line.split(",", 2)[0])
                .sorted()
                .toList();
    }

    private MapCatalog maps(String directory, String mapSettings) throws IOException {
        Pages.write(
                folder.resolve(directory + "/floor.obj"), "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3\nf 1 3 4\n");
        Pages.write(folder.resolve(directory + "/floor.toml"), mapSettings);
        return CatalogLoader.load(folder.resolve(directory), folder.resolve("cache"));
    }

    private void publish(RegistryNode member, MapCatalog maps) {
        meet(a, b);
        var before = a.registry.node(id(member)).maps();
        member.maps = maps;
        soon().until(() -> {
            meet(a, b);
            return !a.registry.node(id(member)).maps().equals(before);
        });
    }

    private String place(String map) {
        return a.registry.place(map, Set.of()).orElseThrow().id();
    }

    private static String id(RegistryNode member) {
        return member.registry.id();
    }
}
