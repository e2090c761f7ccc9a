package citadel.cluster.registry;

import static citadel.cluster.registry.RegistryNode.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cluster.LoggedLines;
import citadel.cluster.TestSettings;
import citadel.cluster.redis.RedisFailure;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.fixtures.Integration;
import citadel.server.config.ClusterSettings;
import citadel.testing.TestRedis;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Names while nothing fails. The tests share two nodes, and each has names of its own. */
@Integration
class NamesTest {
    @RegisterExtension
    final LoggedLines log = new LoggedLines();

    private static TestRedis server;
    private static ClusterSettings settings;
    private static RegistryNode a;
    private static RegistryNode b;

    @BeforeAll
    static void start() throws RedisFailure {
        server = TestRedis.start();
        settings = RegistryNode.steady(server, "names");
        a = new RegistryNode(settings);
        b = new RegistryNode(settings);
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            a.close();
            b.close();
            server.close();
        }
    }

    @Test
    void ofAHundredRacersOneCreatesAndTheRestWaitForItsRoom() {
        List<CompletableFuture<NameLookup>> racers = IntStream.range(0, 100)
                .mapToObj(i -> (i % 2 == 0 ? a : b).registry.reserve("race é\n1"))
                .toList();
        Reservation won = (Reservation) CompletableFuture.anyOf(racers.toArray(CompletableFuture[]::new))
                .join();
        RoomRegistration registration =
                b.registry.take("race é\n1", won.roomId()).join();

        assertThat(registration.admitsByName()).isTrue();
        assertThat(racers).filteredOn(CompletableFuture::isDone).hasSize(1);
        registration.open();

        assertThat(racers.stream().map(CompletableFuture::join).filter(found -> !found.equals(won)))
                .hasSize(99)
                .allSatisfy(found -> {
                    assertThat(((RoomAddress) found).roomId()).isEqualTo(won.roomId());
                    assertThat(((RoomAddress) found).node().id()).isEqualTo(b.registry.id());
                });
    }

    @Test
    void aRoomIsFoundByNameAndIdUntilItIsReleased() {
        RoomRegistration registration = a.open("found");

        assertThat(b.registry.find("found").join().orElseThrow().roomId()).isEqualTo(registration.roomId);
        assertThat(b.registry
                        .find(registration.roomId)
                        .join()
                        .orElseThrow()
                        .node()
                        .id())
                .isEqualTo(a.registry.id());

        registration.release();

        assertThat(registration.admits()).isFalse();
        assertThat(b.reserveOnceFree("found").roomId()).isBetween(registration.roomId + 1, 1L << 53);
        assertThat(b.registry.find(registration.roomId).join()).isEmpty();
    }

    @Test
    void oneNodeTakesAReservationAndACancellationThenChangesNothing() {
        Reservation reservation = a.reserve("once");
        b.registry.take("once", reservation.roomId()).join().open();

        assertThatThrownBy(() -> a.registry.take("once", reservation.roomId()).join())
                .hasCauseInstanceOf(ClusterUnavailableException.class);
        reservation.cancel();
        assertThat(a.registry.find("once").join()).isPresent();
    }

    @Test
    void aCancelledReservationCannotBeTaken() {
        Reservation reservation = a.reserve("cancelled");
        reservation.cancel();

        assertThat(b.reserve("cancelled").roomId()).isNotEqualTo(reservation.roomId());
        assertThatThrownBy(
                        () -> a.registry.take("cancelled", reservation.roomId()).join())
                .hasCauseInstanceOf(ClusterUnavailableException.class);
    }

    @Test
    void aNodeThatLeavesFreesItsNamesAndLeavesNoFieldBehind() throws RedisFailure {
        RegistryNode leaver = new RegistryNode(settings);
        List<RoomRegistration> rooms =
                IntStream.range(0, 150).mapToObj(i -> leaver.open("left " + i)).toList();
        assertThat(server.command("HGETALL", "names:registry")).contains(leaver.registry.id());

        leaver.close();

        assertThat(rooms).noneMatch(RoomRegistration::admits);
        assertThat(a.registry.find("left 0").join()).isEmpty();
        soon().until(() -> {
            a.registry.refresh().join();
            return !server.command("HGETALL", "names:registry").contains(leaver.registry.id());
        });
    }

    @Test
    void aNodeWithAnotherLeaseIsRefused() {
        assertThatThrownBy(() -> new RegistryNode(TestSettings.of(server.url(), "names", 2000)))
                .hasMessageContaining("the nodes there have cluster.lease_ms = 600000")
                .hasMessageEndingWith("set it to that here, or stop them all to change it");
        assertThat(log.warnings()).noneMatch(line -> line.contains("lease_ms"));
    }

    @Test
    void joinsThatWaitAreBoundedAndFailWhenTheNodeStops() throws RedisFailure {
        RegistryNode quiet = new RegistryNode(TestSettings.of(server.url(), "quiet", RegistryNode.STEADY_LEASE_MILLIS));
        List<CompletableFuture<String>> joins = IntStream.rangeClosed(0, 8192)
                .mapToObj(i -> quiet.registry
                        .reserve("room")
                        .handle((found, error) -> ClusterUnavailableException.reason(error)))
                .toList();

        assertThat(joins.get(8192)).isCompletedWithValue("too many joins are waiting; try again later");
        quiet.close();
        assertThat(joins.subList(0, 8192)).allMatch(join -> join.getNow("").equals("the server is stopping"));
    }

    @Test
    void anotherClusterInTheSameRedisHasItsOwnNames() throws RedisFailure {
        a.open("shared");
        try (RegistryNode other = new RegistryNode(TestSettings.of(server.url(), "other", 100))) {
            assertThat(other.registry.find("shared").join()).isEmpty();
            assertThat(other.registry.nodes()).hasSize(1);
        }
    }
}
