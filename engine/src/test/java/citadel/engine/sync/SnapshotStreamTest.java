package citadel.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.wire.Hello;
import citadel.engine.wire.Range;
import citadel.engine.wire.Xform;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.testing.Mirror;
import citadel.testing.Mirror.Snapshot;
import citadel.testing.Received;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stream against the test client's decoder, with the network's delays and losses played by the test. */
class SnapshotStreamTest {
    private static final Hello HELLO = new Hello(Range.around(100_000, 8), Range.around(100, 4), 20, 60);

    private final TreeMap<Long, ObjectState> world = new TreeMap<>();
    private final Mirror client = new Mirror();
    private SnapshotStream stream;
    private SnapshotStream.Own own;
    private long tick;

    @Test
    void onlyWhatDiffersFromTheBaseIsSentAndThenNothing() {
        open(0);
        put(1, 0, 10);
        put(2, 0, 20);
        assertThat(send().masks()).isEqualTo(Map.of(1L, 7, 2L, 7));
        assertThat(send().baseId()).as("with no acknowledgement").isZero();
        stream.acknowledge(2);
        assertThat(send()).isNull();

        put(2, 0, 21);
        world.remove(1L);
        Snapshot delta = send();

        assertThat(delta.id()).isEqualTo(3);
        assertThat(delta.baseId()).isEqualTo(2);
        assertThat(delta.removed()).containsExactly(1L);
        assertThat(delta.masks()).isEqualTo(Map.of(2L, 4));
    }

    @Test
    void aClientThatIsSlowToAcknowledgeGetsAWholeSnapshotOnceManyObjectsHaveGone() {
        open(0);
        put(1, 0, 10);
        stream.acknowledge(send().id());
        long lastId = 1;
        Snapshot latest;
        do {
            assertThat(lastId).isLessThan(200);
            world.tailMap(2L).clear();
            for (int i = 0; i < 10; i++) {
                put(++lastId, 0, 20);
            }
            latest = send();
            assertThat(latest.things().keySet()).isEqualTo(world.keySet());
        } while (latest.baseId() != 0);

        stream.acknowledge(latest.id() - 1);
        world.clear();
        assertThat(send().baseId()).as("what that snapshot held is forgotten").isZero();
        assertThat(send().things()).as("repeated, in case it was lost").isEmpty();
    }

    @Test
    void anObjectThatCameAndWentSinceTheBaseIsDropped() {
        open(0);
        put(1, 0, 10);
        stream.acknowledge(send().id());
        put(2, 0, 20);
        send();
        world.remove(2L);

        assertThat(send().things()).containsOnlyKeys(1L);
    }

    @Test
    void acknowledgementsOfWhatWasNotSentOrCameBeforeTheHelloAreIgnored() {
        open(0);
        put(1, 0, 10);
        stream.acknowledge(1);
        assertThat(send().baseId()).isZero();
        stream.restart(HELLO);
        client.greet(new Received(HELLO.frame()).body());
        stream.acknowledge(1);

        assertThat(send().masks()).isEqualTo(Map.of(1L, 7));
    }

    @Test
    void newObjectsGoFirstAndThenThoseThatWaitedLongest() {
        open(1);
        put(1, 0, 0);
        put(2, 0, 0);
        assertThat(exchange()).containsOnlyKeys(1L);
        assertThat(exchange()).containsOnlyKeys(2L);
        put(2, 0, 1);
        put(3, 0, 0);
        assertThat(exchange()).containsOnlyKeys(3L);
        put(1, 0, 1);
        assertThat(exchange()).containsOnlyKeys(2L);
        assertThat(exchange()).containsOnlyKeys(1L);
    }

    @Test
    void aFloodOfNewObjectsDoesNotStarveAnOldOne() {
        open(1);
        put(1, 0, 0);
        exchange();
        put(1, 0, 5);
        for (long id = 2; id < 300; id++) {
            put(id, 0, 0);
            exchange();
        }

        assertThat(client.latest().things().get(1L).position().x()).isEqualTo(5);
    }

    @Test
    void theOwnObjectIsAlwaysListedAndLeavesAPlaceForOthers() {
        open(1);
        own = new SnapshotStream.Own(1, 77);
        put(1, 0, 0);
        put(2, 0, 0);

        assertThat(exchange()).isEqualTo(Map.of(1L, 15, 2L, 7));
        assertThat(exchange()).isEqualTo(Map.of(1L, 8));
        assertThat(client.latest().inputSeq()).isEqualTo(77);
    }

    @Test
    void aClientThatStopsAcknowledgingLosesNothingWhenItsBaseExpires() {
        open(2);
        LongStream.rangeClosed(1, 6).forEach(id -> put(id, 0, 0));
        LongStream.range(0, 3).forEach(round -> exchange());
        for (int x = 1; x <= 70; x++) {
            put(1, 0, x);
            assertThat(send().things()).hasSize(6);
        }

        assertThat(client.latest().baseId()).isZero();
        assertThat(client.latest().things().get(1L).position().x()).isEqualTo(70);
    }

    @Test
    void moreObjectsThanAFrameCanCountLeaveItWellFormed() {
        open(0);
        LongStream.rangeClosed(1, 66_000).forEach(id -> put(id, 0, 0));
        assertThat(exchange().size()).isEqualTo(65_535);
        world.headMap(65_536L).clear();
        exchange();
        assertThat(client.latest().removed().size()).isEqualTo(65_535);
        exchange();
        exchange();

        assertThat(client.latest().things().keySet()).isEqualTo(world.keySet());
    }

    /** Every object's x is the round in which it last moved, so its age can be read off the client's copy. */
    @ParameterizedTest
    @CsvSource({"0, 0, 0", "0, 5, 0.3", "4, 0, 0", "4, 3, 0", "16, 6, 0.2", "1, 2, 0.1"})
    void nothingJumpsBackFlickersOrStarves(int budget, int lag, double loss) {
        open(budget);
        Random random = new Random(budget + 31L * lag);
        Queue<Long> acks = new ArrayDeque<>();
        Map<Long, Integer> generations = new HashMap<>();
        int worstAge = budget == 0 ? 0 : 3 * (lag + 2) * 30 / budget;
        for (int round = 1; round <= 1600; round++) {
            for (long id = 1; id <= 30 && round <= 1200; id++) {
                if (random.nextInt(300) == 0) {
                    generations.merge(id, 1, Integer::sum);
                    world.remove(id);
                }
                if (world.containsKey(id) || random.nextInt(3) == 0) {
                    put(id, generations.getOrDefault(id, 0), round);
                }
            }
            byte[] frame = stream.next(round, List.copyOf(world.values()), null);
            if (frame != null && random.nextDouble() >= loss) {
                Snapshot before = client.latest();
                Snapshot after = client.apply(new Received(frame).body());
                assertThat(after.masks().size()).isLessThanOrEqualTo(budget == 0 ? 30 : budget);
                assertFollows(before, after, worstAge);
            }
            acks.add(client.latest().id());
            if (acks.size() > lag) {
                stream.acknowledge(acks.remove());
            }
        }

        assertThat(client.latest().things().keySet()).isEqualTo(world.keySet());
        assertThat(client.latest().things().values())
                .allMatch(thing -> thing.position().x() == 1200);
        assertThat(stream.next(1601, List.copyOf(world.values()), null)).isNull();
    }

    private void assertFollows(Snapshot before, Snapshot after, int worstAge) {
        assertThat(world.keySet()).containsAll(after.things().keySet());
        before.things().forEach((id, old) -> {
            if (world.containsKey(id) && world.get(id).generation() == old.generation()) {
                assertThat(after.things()).containsKey(id);
                assertThat(after.things().get(id).position().x())
                        .isGreaterThanOrEqualTo(old.position().x())
                        .isGreaterThanOrEqualTo((double) Math.min(1200, after.tick() - worstAge));
            }
        });
    }

    private void open(int budget) {
        stream = new SnapshotStream(HELLO, budget);
        client.greet(new Received(HELLO.frame()).body());
    }

    private void put(long id, int generation, double x) {
        world.put(
                id,
                new ObjectState(
                        id, generation, HELLO.quantise(new Xform(new Vec3(x, 0, 0), Rotation.NONE, Vec3.ZERO))));
    }

    private Snapshot send() {
        byte[] frame = stream.next(++tick, List.copyOf(world.values()), own);
        return frame == null ? null : client.apply(new Received(frame).body());
    }

    /** Sends a snapshot, has it acknowledged, and returns its masks. */
    private Map<Long, Integer> exchange() {
        Snapshot snapshot = send();
        stream.acknowledge(client.latest().id());
        return snapshot == null ? Map.of() : snapshot.masks();
    }
}
