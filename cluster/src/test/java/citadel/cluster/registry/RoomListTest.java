package citadel.cluster.registry;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.TestSettings;
import citadel.cluster.redis.ChangeFeed;
import citadel.cluster.redis.Redis;
import citadel.cluster.redis.RedisFailure;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomInfo;
import citadel.fixtures.Integration;
import citadel.testing.TestRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@Integration
class RoomListTest {
    private static final long FAR = (1L << 53) - 100_000;

    private final TestRedis redis = TestRedis.start();
    private final List<RoomList> lists = new ArrayList<>();
    private final List<Redis> clients = new ArrayList<>();

    @AfterEach
    void stop() {
        lists.forEach(RoomList::close);
        clients.forEach(Redis::close);
        redis.close();
    }

    @Test
    void nodesSeeOneAnothersListedRoomsUntilTheyEnd() throws RedisFailure {
        RoomList a = node(2400);
        RoomList b = node(2400);
        RoomInfo odd = new RoomInfo(
                FAR + 1,
                "é \"\n\0",
                "dune",
                "ctf",
                1,
                4,
                true,
                false,
                2,
                Map.of("é", "\"\0", "level", 3, "odds", 0.5, "ranked", true));
        a.put(new RoomInfo(FAR, "secret", "", "", 1, 0, false, true, 0, Map.of()));
        a.put(odd);
        a.put(room(2, 1));
        b.put(room(3, 1));
        assertThat(a.roomsById()).containsKey(FAR + 2);
        eventually(() -> assertThat(b.roomsById().values()).containsExactly(odd, room(2, 1), room(3, 1)));

        a.remove(FAR + 1);
        a.put(room(2, 7));
        eventually(() -> assertThat(b.roomsById().values()).containsExactly(room(2, 7), room(3, 1)));

        lists.remove(a);
        a.close();
        assertThat(node(2400).roomsById().values()).containsExactly(room(3, 1));
    }

    @Test
    void aDeadNodesRoomsGoAndTheOthersOutliveRedis() throws RedisFailure {
        RoomList a = node(300);
        RoomList b = node(300);
        RoomList dead = node(300);
        a.put(room(1, 1));
        a.put(room(2, 1));
        dead.put(room(3, 1));
        eventually(() -> assertThat(b.roomsById()).hasSize(3));
        redis.snapshot();

        clients.remove(2).close();
        eventually(() -> assertThat(b.roomsById()).containsOnlyKeys(FAR + 1, FAR + 2));

        redis.stop();
        a.remove(FAR + 1);
        a.put(room(4, 1));
        redis.restartFromSnapshot();
        eventually(() -> assertThat(b.roomsById()).containsOnlyKeys(FAR + 2, FAR + 4));
        eventually(
                () -> assertThat(redis.command("HLEN", "game:listing:values")).isEqualTo("2"));
    }

    @Test
    void manyRoomsArriveAndCostNothingWhileIdle() throws RedisFailure {
        RoomList a = node(2400);
        RoomList b = node(2400);
        List<RoomInfo> rooms =
                LongStream.range(0, 25_000).mapToObj(id -> room(id, 4)).toList();
        rooms.forEach(a::put);
        eventually(() -> assertThat(b.roomsById().size()).isEqualTo(25_000));
        assertThat(List.copyOf(b.roomsById().values())).isEqualTo(rooms);

        eventually(() -> {
            redis.command("CONFIG", "RESETSTAT");
            eventually(() ->
                    assertThat(redis.command("INFO", "commandstats")).containsPattern("evalsha:calls=([4-9]|\\d\\d)"));
            // Each call reads the epoch with one HMGET. Reading a room would take another.
            assertThat(redis.command("INFO", "commandstats"))
                    .doesNotContain("hset")
                    .containsPattern("(?s)(?=.*hmget:calls=(\\d+),)(?=.*evalsha:calls=\\1,)");
        });
    }

    @Test
    void aReaderThatNeverCatchesUpStartsAgainRatherThanGatherRemovalsWithoutEnd() throws RedisFailure {
        int graves = 20;
        int page = 2016;
        Redis client = new Redis(TestSettings.of(redis.url(), "game", 60_000), new Metrics());
        clients.add(client);
        ChangeFeed writer = new ChangeFeed(client, RoomList.class, "listing", List.of("owners", "owned"), graves);
        ChangeFeed reader = new ChangeFeed(client, RoomList.class, "listing", List.of("owners", "owned"), graves);

        for (int round = 0; round < 15; round++) {
            List<Object> changes = new ArrayList<>(List.of("writer", "stay"));
            for (int i = 0; i < page; i++) {
                changes.addAll(i < 5 ? List.of(round + "-" + i, "") : List.of(round % 2 * page + i, "room"));
            }
            writer.call(changes);
            if (round > 0) {
                reader.call(List.of("reader", "stay"));
                assertThat(reader.isCaughtUp()).isFalse();
            }
        }

        assertThat(reader.peek().values().values())
                .filteredOn(value -> value.length == 0)
                .hasSizeLessThanOrEqualTo(3 * graves);
    }

    @Test
    void metadataThatKeepsChangingIsWrittenOnceASecondAndItsLastValueArrives() throws RedisFailure {
        RoomList a = node(600);
        RoomList b = node(600);
        Set<Object> seen = new HashSet<>();
        AtomicInteger tick = new AtomicInteger();
        long start = System.nanoTime();

        Awaitility.await().pollInterval(Duration.ofMillis(2)).until(() -> {
            a.put(withTick(tick.incrementAndGet()));
            b.roomsById().values().forEach(room -> seen.add(room.metadata()));
            return seen.size() == 3;
        });

        // The nodes call Redis every 25 ms, so three values would otherwise arrive within a tenth of a second.
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(2));
        eventually(() -> assertThat(b.roomsById().values()).containsExactly(withTick(tick.get())));
    }

    @Test
    void aRoomThatTheLastReleasePublishedIsListedAsClosed() throws RedisFailure {
        RoomList list = node(2400);
        Redis client = new Redis(TestSettings.of(redis.url(), "game", 60_000), new Metrics());
        clients.add(client);
        ChangeFeed old = new ChangeFeed(client, RoomList.class, "listing", List.of("owners", "owned"), 20);
        String entry = """
                {"owner": 1, "room": {"id": 7, "name": "old", "map": "", "mode": "", "players": 1, "seats": 0, "listed": true}}""";

        old.call(List.of(1, "stay"));
        old.call(List.of(1, "stay", 7, entry));

        eventually(() -> assertThat(list.roomsById().values())
                .containsExactly(new RoomInfo(7, "old", "", "", 1, 0, true, false, 0, Map.of())));
    }

    private static RoomInfo withTick(int tick) {
        return new RoomInfo(FAR, "busy", "", "", 1, 0, true, true, 0, Map.of("tick", tick));
    }

    private RoomList node(int leaseMillis) throws RedisFailure {
        Redis client = new Redis(TestSettings.of(redis.url(), "game", leaseMillis), new Metrics());
        clients.add(client);
        RoomList list = RoomList.start(client);
        lists.add(list);
        return list;
    }

    private static RoomInfo room(long number, int players) {
        return new RoomInfo(FAR + number, "room " + number, "dune", "", players, 0, true, true, 0, Map.of());
    }

    private static void eventually(ThrowingRunnable check) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(10))
                .atMost(30, SECONDS)
                .untilAsserted(check);
    }
}
