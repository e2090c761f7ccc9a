package citadel.cluster.store;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.api.PlainValue;
import citadel.cluster.RedisProxy;
import citadel.cluster.TestSettings;
import citadel.cluster.redis.Redis;
import citadel.engine.logic.LocalStore;
import citadel.engine.logic.StoreBackend;
import citadel.engine.metrics.Metrics;
import citadel.fixtures.Integration;
import citadel.testing.TestRedis;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two nodes on a real Redis, shared by all tests. Each test has keys of its own, and leaves the nodes connected. */
@Integration
class ClusterStoreTest {
    private static final int LEASE_MILLIS = 240;
    private static final int TOMBSTONES = 20;
    private static final long MAX_BYTES = 8 << 20;

    private static TestRedis redis;
    private static Node a;
    private static Node b;

    private static final class Node implements AutoCloseable {
        final RedisProxy proxy = new RedisProxy(redis.port());
        final Redis client = new Redis(TestSettings.of(proxy.url(), "game", LEASE_MILLIS), new Metrics());
        final ClusterStore cluster = new ClusterStore(client, MAX_BYTES, new Metrics(), TOMBSTONES);
        final StoreBackend store = cluster.awaitLoaded();

        Node() throws IOException {}

        String get(String key) {
            return store.get(key).toString();
        }

        void set(String key, String value) {
            store.set(key, PlainValue.of(value));
        }

        CompletableFuture<Long> add(String key, long amount) {
            CompletableFuture<PlainValue> sum = new CompletableFuture<>();
            store.add(key, integer(amount), sum);
            return sum.orTimeout(30, SECONDS).thenApply(value -> value.asLong());
        }

        int waiting() {
            return ((StoreReplica) store).unconfirmedWrites();
        }

        @Override
        public void close() throws IOException {
            cluster.close();
            client.close();
            proxy.close();
        }
    }

    @BeforeAll
    static void start() throws IOException {
        redis = TestRedis.start();
        a = new Node();
        b = new Node();
    }

    @AfterAll
    static void stop() throws IOException {
        if (b != null) {
            a.close();
            b.close();
            redis.close();
        }
    }

    @Test
    void racingSetsEndEqualAndANodeThatStartsLaterHasThemAtOnce() throws IOException {
        String binary = "\0\u00ff\r\n";
        byte[] bytes = new byte[700_000];
        new Random(1).nextBytes(bytes);
        for (int i = 0; i < 3000; i++) {
            a.set("race" + i, "a");
            b.set("race" + i, "b");
        }
        try (Node leaver = new Node()) {
            leaver.store.set(binary, PlainValue.of(bytes));
            leaver.set("", "the empty key");
            assertThat(leaver.get("")).isEqualTo("the empty key");
        }
        settle();

        try (Node late = new Node()) {
            assertThat(late.store.get(binary).asBytes()).isEqualTo(bytes);
            assertThat(late.get("")).isEqualTo("the empty key");
            for (int i = 0; i < 3000; i++) {
                assertThat(late.get("race" + i))
                        .isIn("a", "b")
                        .isEqualTo(a.get("race" + i))
                        .isEqualTo(b.get("race" + i));
            }
            assertThat(late.store.bytes()).isEqualTo(a.store.bytes());
        }
    }

    @Test
    void racingAdditionsGiveEachSumOnce() {
        List<CompletableFuture<Long>> sums = IntStream.range(0, 12_000)
                .parallel()
                .mapToObj(i -> (i % 2 == 0 ? a : b).add("ticket", 1))
                .toList();

        assertThat(sums.stream().map(CompletableFuture::join).sorted().toList())
                .isEqualTo(LongStream.rangeClosed(1, 12_000).boxed().toList());
    }

    @Test
    void sumsAreThoseOfOneNode() {
        List<PlainValue> numbers = new ArrayList<>();
        LongStream.of(0, 1, -1, 1L << 31, -(1L << 32), (1L << 53) + 1, -(1L << 53) - 1, Long.MAX_VALUE, Long.MIN_VALUE)
                .forEach(number -> numbers.add(integer(number)));
        for (double number : new double[] {0.1, 0.5, -0.5, 2, 0x1p63, -0x1.8p63, Double.MAX_VALUE, Double.MIN_VALUE}) {
            numbers.add(PlainValue.of(number));
        }
        Random random = new Random(2);
        random.longs(8).forEach(number -> numbers.add(integer(number)));
        LocalStore alone = new LocalStore(MAX_BYTES, () -> {});
        List<CompletableFuture<PlainValue>> expected = new ArrayList<>();
        List<CompletableFuture<PlainValue>> sums = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            String key = "sum" + i / 4;
            PlainValue amount = numbers.get(random.nextInt(numbers.size()));
            CompletableFuture<PlainValue> wanted = new CompletableFuture<>();
            CompletableFuture<PlainValue> sum = new CompletableFuture<>();
            try {
                alone.add(key, amount, wanted);
            } catch (IllegalStateException e) {
                assertThatThrownBy(() -> a.store.add(key, amount, sum)).hasMessage(e.getMessage());
                continue;
            }
            a.store.add(key, amount, sum);
            expected.add(wanted);
            sums.add(sum);
        }
        settle();

        assertThat(sums).hasSizeBetween(2500, 2999);
        for (int i = 0; i < sums.size(); i++) {
            assertThat(sums.get(i).join().toBytes())
                    .isEqualTo(expected.get(i).join().toBytes());
        }
    }

    @Test
    void anAdditionThatAnotherNodeHasMadeImpossibleChangesNothing() {
        a.proxy.cut = true;
        b.set("word", "text");
        b.add("largest", Long.MAX_VALUE).join();
        List<CompletableFuture<Long>> sums = List.of(a.add("word", 1), a.add("largest", 1));
        assertThat(a.get("largest")).isEqualTo("1");
        a.proxy.cut = false;
        settle();

        assertThat(sums).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(List.of(a.get("word"), a.get("largest"))).containsExactly("text", "9223372036854775807");
    }

    @Test
    void anAdditionWhoseReplyIsLostCountsOnce() {
        CompletableFuture<Long> sum = addAndLoseTheReply("once");
        assertThat(b.add("once", 10).join()).isEqualTo(15);
        a.proxy.cut = false;

        assertThat(sum.join()).isEqualTo(5);
        assertThat(a.get("once")).isEqualTo("15");
    }

    @Test
    void itCountsOnceEvenIfRedisIsLostWithTheReply() {
        CompletableFuture<Long> sum = addAndLoseTheReply("once more");
        redis.restartEmpty();
        a.proxy.cut = false;

        assertThat(sum.join()).isEqualTo(5);
        assertThat(b.add("once more", 10).join()).isEqualTo(15);
    }

    @Test
    void aNodeCatchesUpOnMoreRemovalsThanRedisRemembers() {
        IntStream.range(0, 3 * TOMBSTONES).forEach(i -> b.set("gap" + i, "here"));
        settle();
        a.proxy.cut = true;
        a.set("meanwhile", "mine");
        IntStream.range(1, 3 * TOMBSTONES).forEach(i -> b.store.set("gap" + i, null));
        b.add("gap over", 1).join();
        assertThat(a.get("gap1")).isEqualTo("here");
        assertThat(redis.command("ZCARD", "game:store:graves")).isEqualTo("" + TOMBSTONES);
        a.proxy.cut = false;
        settle();

        assertThat(IntStream.range(0, 3 * TOMBSTONES)
                        .filter(i -> a.get("gap" + i).equals("here")))
                .containsExactly(0);
        assertThat(b.get("meanwhile")).isEqualTo("mine");
    }

    @Test
    void theNewestCopyReplacesAnOldSnapshot() throws IOException {
        a.set("removed", "old");
        a.set("changed", "old");
        a.add("score", 10).join();
        settle();
        redis.snapshot();
        a.add("score", 10).join();
        settle();
        a.proxy.cut = true;
        b.store.set("removed", null);
        b.set("changed", "new");
        b.add("score", 10).join();

        redis.stop();
        CompletableFuture<Long> next = a.add("score", 1);
        redis.restartFromSnapshot();
        a.proxy.cut = false;

        try (Node late = new Node()) {
            assertThat(List.of(late.get("removed"), late.get("changed"))).containsExactly("nil", "new");
        }
        assertThat(next.join()).isEqualTo(31);
        assertThat(a.get("removed")).isEqualTo("nil");
    }

    @Test
    void writesThatAFailoverLosesArePutBackThoughNoConnectionBreaks() throws IOException {
        settle();
        redis.snapshot();
        a.set("after the snapshot", "kept");
        a.add("points", 10).join();
        settle();

        redis.rollBack();

        assertThat(b.add("points", 1).join()).isEqualTo(11);
        try (Node late = new Node()) {
            assertThat(late.get("after the snapshot")).isEqualTo("kept");
        }
    }

    @Test
    void aNodeThatReturnsLateStillBringsWhatOnlyItHolds() {
        b.add("gold", 100).join();
        settle();
        b.proxy.cut = true;
        a.set("only here", "kept");
        a.set("set again", "old");
        a.add("gold", 20).join();
        a.proxy.cut = true;
        redis.command("FLUSHALL");
        b.proxy.cut = false;
        b.set("set again", "new");
        assertThat(b.add("gold", 3).join()).isEqualTo(103);

        a.proxy.cut = false;
        settle();

        for (Node node : List.of(a, b)) {
            assertThat(List.of(node.get("gold"), node.get("only here"), node.get("set again")))
                    .containsExactly("123", "kept", "new");
        }
    }

    @Test
    void withoutRedisSetsOfOneKeyAreMergedAndOtherWritesAreBounded() {
        settle();
        a.proxy.cut = true;
        for (int i = 0; i <= 2 * StoreReplica.MAX_WRITES; i++) {
            a.set("each tick", "value " + i);
        }
        assertThat(a.waiting()).isBetween(1, 2);
        int accepted = StoreReplica.MAX_WRITES - a.waiting();
        for (int i = 0; i < accepted; i++) {
            a.store.add("backlog", integer(1), null);
        }

        assertThatThrownBy(() -> a.add("backlog", 1))
                .hasMessage(
                        "the store has 100000 writes waiting for Redis, which is down or too slow; try again later");
        assertThatThrownBy(() -> a.set("refused", "x")).isInstanceOf(IllegalStateException.class);
        a.proxy.cut = false;
        settle();
        assertThat(List.of(b.get("each tick"), b.get("backlog"), a.get("refused")))
                .containsExactly("value 200000", "" + accepted, "nil");
    }

    @Test
    void theLimitCountsWhatOtherNodesHaveStored() {
        PlainValue small = PlainValue.of(new byte[100_000]);
        a.store.set("share", small);
        settle();
        PlainValue rest = PlainValue.of(new byte[(int) (MAX_BYTES - a.store.bytes() + 50_000)]);

        assertThatThrownBy(() -> b.store.set("too much", rest)).hasMessageStartingWith("the store is full");
        assertThat(b.waiting()).isZero();
    }

    private static CompletableFuture<Long> addAndLoseTheReply(String key) {
        settle();
        int lost = a.proxy.lostReplies.get();
        a.proxy.cutAtNextBatch = true;
        CompletableFuture<Long> sum = a.add(key, 5);
        eventually(() -> assertThat(a.proxy.lostReplies).hasValue(lost + 1));
        eventually(() -> assertThat(b.get(key)).isEqualTo("5"));
        assertThat(sum).isNotDone();
        return sum;
    }

    /** A node that has a sum has read all that Redis had before it. */
    private static void settle() {
        eventually(() -> assertThat(a.waiting() + b.waiting()).isZero());
        CompletableFuture.allOf(a.add("settled", 1), b.add("settled", 1)).join();
        eventually(() -> assertThat(a.get("settled")).isEqualTo(b.get("settled")));
    }

    private static void eventually(ThrowingRunnable check) {
        Awaitility.await()
                .pollInterval(Duration.ofMillis(3))
                .atMost(30, SECONDS)
                .untilAsserted(check);
    }

    private static PlainValue integer(long number) {
        return PlainValue.of(number);
    }
}
