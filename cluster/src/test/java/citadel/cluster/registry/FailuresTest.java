package citadel.cluster.registry;

import static citadel.cluster.registry.RegistryNode.meet;
import static citadel.cluster.registry.RegistryNode.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cluster.LoggedLines;
import citadel.cluster.RedisProxy;
import citadel.cluster.TestSettings;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.fixtures.Integration;
import citadel.server.config.ClusterSettings;
import citadel.testing.TestRedis;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each row of docs/operate/cluster-failures.md that Redis decides. */
@Integration
class FailuresTest {
    private static final int LEASE = 200;
    private static final String KEY = "game:registry";

    @RegisterExtension
    final LoggedLines log = new LoggedLines();

    private final TestRedis server = TestRedis.start();
    private final RegistryNodes members = new RegistryNodes();

    @AfterEach
    void stop() {
        members.close();
        server.close();
    }

    @Test
    void aPausedNodeStopsAdmittingBeforeItsNameIsGivenAwayAndKeepsTheOthers() throws Exception {
        RegistryNode a = join();
        RegistryNode b = join();
        RoomRegistration taken = a.open("taken");
        RoomRegistration kept = a.open("kept");

        a.freeze();
        long roomId = b.reserveOnceFree("taken").roomId();
        assertThat(taken.admits()).isFalse();
        b.registry.take("taken", roomId).join().open();
        a.thaw();

        soon().until(() -> kept.admitsByName() && taken.admits());
        AtomicBoolean told = new AtomicBoolean();
        taken.onNameLost(() -> told.set(true));
        assertThat(told).isTrue();
        assertThat(taken.admitsByName()).isFalse();
        assertThat(b.registry.find(taken.roomId).join()).isPresent();
        taken.release();
        assertThat(a.registry.find("taken").join().orElseThrow().roomId()).isEqualTo(roomId);
    }

    @Test
    void withoutRedisNobodyIsAdmittedAndNamesAreClaimedAgainWhenItReturnsEmpty() throws Exception {
        RegistryNode a = join();
        RoomRegistration room = a.open("room");
        RoomRegistration closed = a.open("closed");

        server.stop();
        soon().until(() -> !room.admits() && a.registry.refusal().contains("Redis"));
        assertThat(a.registry
                        .reserve("new")
                        .handle((found, error) -> ClusterUnavailableException.reason(error))
                        .join())
                .isEqualTo("this node has lost touch with the cluster's Redis; try again later");
        assertThat(a.registry.nextParticipantId()).isPresent();
        closed.release();
        server.restartEmpty();

        RegistryNode b = join();
        soon().until(room::admitsByName);
        assertThat(b.registry.find("room").join().orElseThrow().roomId()).isEqualTo(room.roomId);
        assertThat(b.reserve("closed").roomId()).isGreaterThan(closed.roomId);
    }

    @Test
    void afterAnOldSnapshotTheNewerRoomWinsWhoeverClaimsFirst() throws Exception {
        RegistryNode a = members.join(TestSettings.of(server.url(), "game", 600));
        RegistryNode b = members.join(TestSettings.of(server.url(), "game", 600));
        RoomRegistration older = a.open("room");
        server.snapshot();
        a.freeze();
        long roomId = b.reserveOnceFree("room").roomId();
        RoomRegistration newer = b.registry.take("room", roomId).join();

        b.freeze();
        soon().until(b::frozen);
        server.restartFromSnapshot();
        a.thaw();
        soon().until(() -> !server.command("HGET", KEY, "name:room").startsWith(a.registry.id() + " 1 "));
        b.thaw();

        soon().until(() -> newer.admitsByName() && older.admits());
        assertThat(older.hasLostName()).isTrue();
    }

    @Test
    void noNameIsGrantedAfterAFlushWhileAnUnawareHolderStillAdmits() throws Exception {
        RegistryNode a = join();
        RegistryNode b = join();
        RoomRegistration unaware = a.open("room");
        a.freeze();
        soon().until(a::frozen);
        server.command("FLUSHALL");

        assertThat(b.registry
                        .reserve("room")
                        .thenApply(granted -> unaware.admits())
                        .join())
                .isFalse();
    }

    @Test
    void aNodeThatStartsOnAnOldSnapshotWaitsForHoldersThatItCannotSee() throws Exception {
        ClusterSettings steady = RegistryNode.steady(server, "game");
        server.snapshot();
        RoomRegistration unaware = members.join(steady).open("room");
        server.restartFromSnapshot();

        RegistryNode late = members.join(steady);

        assertThat(unaware.admitsByName()).isTrue();
        assertThat(late.registry.admits()).isFalse();
    }

    @Test
    void aFailoverThatKeepsConnectionsIsNoticedByTheNodeThatLostAName() throws Exception {
        ClusterSettings steady = RegistryNode.steady(server, "game");
        RegistryNode a = members.join(steady);
        RegistryNode b = members.join(steady);
        meet(a, b);
        server.snapshot();
        RoomRegistration room = a.open("room");
        assertThat(a.registry.find("room").join()).isPresent();
        server.rollBack();

        meet(b, a);

        assertThat(server.command("HGET", KEY, "name:room")).endsWith(room.roomId + " open");
    }

    @Test
    void aBlockOfIdsReachesBackLessFarThanAFailoverTakes() throws Exception {
        ClusterSettings steady = RegistryNode.steady(server, "game");
        // As if Redis had lost the blocks of the last ten seconds.
        server.command("HINCRBY", KEY, "participant", "-10000000");
        long beforeMicros = System.currentTimeMillis() * 1000;

        assertThat(members.join(steady).registry.nextParticipantId().orElseThrow())
                .isGreaterThan(beforeMicros - 100_000);
    }

    @Test
    void aBackupAndAScriptFlushHaveNoEffect(@TempDir Path folder) throws Exception {
        server.command("CONFIG", "SET", "repl-diskless-sync-delay", "0");
        ClusterSettings steady = RegistryNode.steady(server, "game");
        RegistryNode a = members.join(steady);
        String epoch = server.command("HGET", KEY, "epoch");

        assertThat(server.command("--rdb", folder + "/backup.rdb")).contains("finished with success");
        a.open("after the backup");
        server.command("SCRIPT", "FLUSH");
        List<CompletableFuture<NameLookup>> joins = IntStream.range(0, 200)
                .mapToObj(i -> a.registry.reserve("room " + i))
                .toList();

        assertThat(joins).map(CompletableFuture::join).hasOnlyElementsOfType(Reservation.class);
        a.registry.refresh().join();
        assertThat(members.join(steady).registry.admits()).isTrue();
        assertThat(server.command("HGET", KEY, "epoch")).isEqualTo(epoch);
        assertThat(log.warnings()).isEmpty();
    }

    @Test
    void aClockThatJumpsForwardEndsNoLease() throws Exception {
        ClusterSettings steady = RegistryNode.steady(server, "game");
        RoomRegistration room = members.join(steady).open("room");
        RegistryNode b = members.join(steady);

        server.command("HINCRBY", KEY, "wall", "-" + Duration.ofDays(1).toNanos() / 1000);

        assertThat(b.registry.find("room").join().orElseThrow().roomId()).isEqualTo(room.roomId);
    }

    @Test
    void idsStayAboveThoseSeenWhenRedisReturnsWithItsClockSetBack() throws Exception {
        RegistryNode a = join();
        long future = 1L << 52;
        server.command("HSET", KEY, "room", "" + future, "participant", "" + future);
        a.registry.refresh().join();

        server.command("FLUSHALL");

        assertThat(a.reserve("room").roomId()).isGreaterThan(future);
        assertThat(join().registry.nextParticipantId().orElseThrow()).isBetween(future + 1, 1L << 53);
    }

    @Test
    void aSuspendedMachineCountsTheTimeThatItSlept() {
        Lease.ClockReading until = new Lease.ClockReading(0, 0).plus(Duration.ofSeconds(4));

        assertThat(until.isAfter(new Lease.ClockReading(1_000_000_000L, 1000))).isTrue();
        assertThat(until.isAfter(new Lease.ClockReading(1_000_000_000L, 60_000)))
                .isFalse();
        assertThat(until.isAfter(new Lease.ClockReading(5_000_000_000L, -60_000)))
                .isFalse();
    }

    @Test
    void aReservationWhoseReplyWasLostOrThatArrivesLateHoldsNoName() throws Exception {
        ClusterSettings steady = RegistryNode.steady(server, "game");
        try (RedisProxy proxy = new RedisProxy(server.port())) {
            RegistryNode a = members.join(TestSettings.of(proxy.url(), "game", RegistryNode.STEADY_LEASE_MILLIS));
            RegistryNode b = members.join(steady);
            RoomRegistration kept = a.open("kept");
            meet(a, b);

            proxy.loseNextReply();
            assertThatThrownBy(() -> a.reserve("lost")).hasCauseInstanceOf(ClusterUnavailableException.class);
            assertThat(server.command("HGET", KEY, "name:lost")).endsWith("reserved");
            reconnect(a);
            proxy.delayNextCommand();
            assertThatThrownBy(() -> a.reserve("late")).hasCauseInstanceOf(ClusterUnavailableException.class);
            reconnect(a);
            String before = server.command("HGET", KEY, "wall");
            proxy.heal();
            soon().until(() -> !server.command("HGET", KEY, "wall").equals(before));

            assertThat(b.registry.find("lost").join()).isEmpty();
            assertThat(b.registry.find("late").join()).isEmpty();
            assertThat(b.registry.find("kept").join()).isPresent();
            assertThat(kept.admitsByName()).isTrue();
        }
    }

    @Test
    void aReplicaOrAFullRedisAdmitsNobodyUntilItIsMended() throws Exception {
        RegistryNode a = join();
        RoomRegistration room = a.open("room");

        server.command("CONFIG", "SET", "maxmemory", "1");
        soon().until(() -> !room.admits() && log.text().contains("it is out of memory"));
        assertThatThrownBy(this::join).hasMessageContaining("it is out of memory");
        server.command("CONFIG", "SET", "maxmemory", "0");
        soon().until(room::admitsByName);

        try (TestRedis primary = TestRedis.start("--repl-diskless-sync-delay", "60")) {
            server.command("REPLICAOF", "127.0.0.1", "" + primary.port());
            soon().until(() -> !room.admits() && log.text().contains("read-only replica"));
            assertThatThrownBy(this::join).hasMessageContaining("read-only replica");
            server.command("REPLICAOF", "NO", "ONE");
        }
        soon().until(room::admitsByName);
    }

    @Test
    void evictionIsWarnedOfAndTakenForAFlush() throws Exception {
        server.command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru", "maxmemory", "1gb");
        // The warning needs INFO, which only the default user may run.
        RegistryNode a = members.join(TestSettings.of("redis://127.0.0.1:" + server.port(), "game", LEASE));
        RoomRegistration room = a.open("room");
        assertThat(log.text()).contains("set its maxmemory-policy to noeviction");

        server.command("CONFIG", "SET", "maxmemory", "1");
        soon().until(() -> server.command("EXISTS", KEY).equals("0"));
        server.command("CONFIG", "SET", "maxmemory", "0");

        soon().until(() -> server.command("HEXISTS", KEY, "name:room").equals("1") && room.admitsByName());
        assertThat(join().registry.find("room").join().orElseThrow().roomId()).isEqualTo(room.roomId);
    }

    private RegistryNode join() throws Exception {
        return members.join(TestSettings.of(server.url(), "game", LEASE));
    }

    private static void reconnect(RegistryNode member) {
        soon().until(() -> {
            member.registry.refresh().join();
            return member.registry
                    .find("none")
                    .handle((found, error) -> error == null)
                    .join();
        });
        member.registry.refresh().join();
    }
}
