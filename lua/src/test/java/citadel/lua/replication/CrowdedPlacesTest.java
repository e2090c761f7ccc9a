package citadel.lua.replication;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Message;
import citadel.engine.logic.Relay;
import citadel.lua.LuaGame;
import citadel.map.Vec3;
import citadel.testing.Kinds;
import citadel.testing.Mirror;
import citadel.testing.Moves;
import citadel.testing.Received;
import citadel.testing.Wire;
import citadel.testkit.TestConnection;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rooms with many clients or too little memory. The work is counted in bytes sent. */
class CrowdedPlacesTest {
    private static final String SCRIPT = """
            citadel.on_rpc("spawn", function(ctx, count)
              for i = 1, tonumber(count) do
                local ok, why = pcall(citadel.spawn_actor, {})
                if not ok then return (i - 1) .. " " .. why end
              end
              return "all"
            end)
            """;

    @TempDir
    Path folder;

    private TestEngine engine;

    private void open() throws Exception {
        open(TestEngine.builder());
    }

    private void open(String key, int value) throws Exception {
        open(TestEngine.builder().set(key, value));
    }

    private void open(TestEngineBuilder builder) throws Exception {
        Files.writeString(folder.resolve("main.lua"), SCRIPT);
        engine = builder.game(LuaGame.load(folder)).start();
    }

    @AfterEach
    void close() {
        engine.close();
    }

    private void pass(double seconds) {
        engine.advance(Duration.ofMillis(Math.round(seconds * 1000)));
    }

    private long bytesSentToIdleGuests(int count) throws Exception {
        open();
        List<Guest> guests = guests(count);
        pass(3);
        return guests.stream().mapToLong(Guest::bytesReceived).sum();
    }

    private List<Guest> guests(int count) {
        return IntStream.range(0, count).mapToObj(i -> new Guest().announce()).toList();
    }

    @Test
    void fiveTimesTheIdleGuestsAreSentFiveTimesAsMuch() throws Exception {
        long few = bytesSentToIdleGuests(128);
        engine.close();
        long many = bytesSentToIdleGuests(640);

        assertThat((double) many / few).isBetween(4.9, 5.1);
    }

    @Test
    void aGuestSeesItsOwnGroupWhichRestsUntilOneOfThemMoves() throws Exception {
        open();
        List<Guest> guests = guests(66);
        Guest first = guests.get(0);
        Guest last = guests.get(65);
        pass(2);
        assertThat(first.world().things()).hasSize(64);
        assertThat(last.world().things()).containsOnlyKeys(65L, 66L);
        assertThat(first.count(17)).as("its own, and those who came later").isEqualTo(64);

        guests.forEach(guest -> guest.frames().clear());
        pass(3);
        assertThat(last.count(8)).isEqualTo(3);

        guests.get(64).send(Moves.state(65, new Vec3(10, 0, 0), Vec3.ZERO));
        pass(0.5);
        assertThat(last.count(8)).isEqualTo(13);
        assertThat(last.world().things().get(65L).position().x()).isEqualTo(10);
        assertThat(first.count(8)).isLessThanOrEqualTo(4);
    }

    @Test
    void aSmallLobbyIsOneWorldWithEverySnapshot() throws Exception {
        open();
        Guest guest = guests(64).get(0);
        pass(3);
        assertThat(guest.count(8)).isEqualTo(60);
    }

    @Test
    void anIdThatWasTakenIntoARoomIsFreeOnceItsOwnerHasGone() throws Exception {
        open();
        Guest owner = new Guest().announce().send(Wire.create("a"));
        assertThat(new Guest().announce().avatarId()).isEqualTo(2);
        owner.disconnect();
        assertThat(new Guest().announce().avatarId()).isEqualTo(1);
    }

    /** 1 MiB is 5,242 pairs, and a room may have 2,621: 92 * (92 - 64) is within that, and 93 * (93 - 64) is not. */
    @Test
    void aRoomIsFullWhenItsPairsTakeHalfTheBudgetAndSmallRoomsStillWork() throws Exception {
        open("limits.replication_bytes", 1 << 20);
        List<Guest> first = fill("first");
        assertThat(first).hasSize(92);
        assertThat(fill("second")).hasSize(92);
        assertThat(fill("third")).hasSize(65);
        pass(0.1);
        assertThat(first.get(0).world().things()).hasSize(92);

        first.forEach(Guest::disconnect);
        assertThat(fill("fourth")).hasSize(92);
    }

    @Test
    void actorsAndSubscriptionsAreRefusedPastTheBudgetToo() throws Exception {
        open("limits.replication_bytes", 1 << 20);
        Guest watcher = new Guest().send(Wire.create("a")).send(Moves.subscribe());
        Guest latecomer = new Guest().send(Wire.create("a"));

        watcher.send(Wire.rpc(1, "spawn", "5000"));
        assertThat(watcher.last().textFrom(9)).startsWith((2621 + 64) + " ").contains("limits.replication_bytes");

        latecomer.send(Moves.subscribe());
        pass(0.1);
        assertThat(latecomer.count(7) + latecomer.count(8)).isZero();
        watcher.disconnect();
        assertThat(latecomer.send(Moves.subscribe()).count(7)).isOne();
    }

    @Test
    void membersWhoHaveNotSubscribedYetCountWhenARoomIsFilled() throws Exception {
        open("limits.replication_bytes", 1 << 20);
        new Guest().send(Wire.create("a")).announce();

        assertThat(IntStream.range(0, 200)
                        .filter(i -> new Guest().send(Wire.create("a")).last().kind() == Kinds.JOINED))
                .hasSize(91);
    }

    @Test
    void aCrowdedLobbyCostsNobodyTheAvatarInItsRoom() throws Exception {
        open("limits.replication_bytes", 1 << 20);
        Guest first = new Guest().announce().send(Wire.rpc(1, "spawn", "2684"));
        assertThat(first.last().textFrom(9)).isEqualTo("all");

        Guest second = new Guest().announce();
        assertThat(second.frames()).isEmpty();

        assertThat(second.send(Wire.create("a")).frames())
                .extracting(Received::kind)
                .containsExactly(23, 17, 18);
    }

    @Test
    void theLobbysAvatarsAreNotUnderTheLimitOnActors() throws Exception {
        open("limits.actors_per_room", 1);
        Guest last = guests(3).get(2);
        assertThat(last.avatarId()).isEqualTo(3);
        assertThat(last.send(Wire.rpc(1, "spawn", "2")).last().textFrom(9)).startsWith("1 ");
    }

    private List<Guest> relayAmong(int count) {
        engine = TestEngine.builder().game(new Relay(false)).start();
        return IntStream.range(0, count).mapToObj(i -> new Guest()).toList();
    }

    @Test
    void theRelayOfOnePlaceIsLimitedInDeliveriesAndOneSenderCannotTakeThemAll() throws Exception {
        List<Guest> guests = relayAmong(1000);
        Guest receiver = guests.get(999);

        IntStream.range(0, 300).forEach(i -> guests.get(0).send(Wire.frame(1, "here")));
        assertThat(receiver.count(2)).as("100,000 deliveries among 1,000").isEqualTo(100);

        guests.subList(1, 301).forEach(guest -> guest.send(Wire.frame(1, "here")));
        assertThat(receiver.count(2)).as("200,000 deliveries among 1,000").isEqualTo(200);
        assertThat(engine.metric("citadel_refusals_total{reason=\"relay_rate\"}"))
                .isEqualTo(400);

        pass(2);
        IntStream.range(0, 50).forEach(i -> guests.get(0).send(Wire.frame(1, "there")));
        assertThat(receiver.count(2))
                .as("those who have gone quiet have no share")
                .isEqualTo(250);
    }

    @Test
    void pastItsLimitTheRelayThinsOutEverySenderAlike() throws Exception {
        List<Guest> guests = relayAmong(201);
        for (int second = 0; second < 4; second++) {
            guests.forEach(guest -> guest.frames().clear());
            // 200 senders at 20 Hz, always in the same order.
            for (int frame = 0; frame < 4000; frame++) {
                engine.advance(Duration.ofNanos(250_000));
                guests.get(frame % 200).send(Wire.frame(1, "here"));
            }
        }

        Map<Long, Long> lastSecond = guests.get(200).frames().stream().collect(groupingBy(Received::id, counting()));
        assertThat(lastSecond).hasSize(200);
        assertThat(lastSecond.values()).allSatisfy(count -> assertThat(count).isBetween(4L, 6L));
    }

    private List<Guest> fill(String room) {
        List<Guest> members = new ArrayList<>();
        Guest next = new Guest().send(Wire.create(room));
        for (; next.last().kind() == Kinds.JOINED; next = new Guest().send(Wire.create(room))) {
            assertThat(members).hasSizeLessThan(200);
            members.add(next.announce());
        }
        assertThat(next.last().refusal()).isEqualTo("room is full");
        return members;
    }

    /** It never acknowledges a snapshot, so each that it gets is whole. */
    private final class Guest {
        private final List<Received> frames = new ArrayList<>();
        private final TestConnection connection = engine.openConnection(null);
        private final Mirror mirror = new Mirror();
        private long bytes;

        Guest announce() {
            return send(Moves.presence(0, Vec3.ZERO)).send(Moves.subscribe());
        }

        Guest send(byte[] frame) {
            connection.send(frame);
            return this;
        }

        void disconnect() {
            connection.close();
        }

        long count(int kind) {
            return frames().stream().filter(frame -> frame.kind() == kind).count();
        }

        Received last() {
            return frames().get(frames().size() - 1);
        }

        long avatarId() {
            return ByteBuffer.wrap(frames().get(0).body()).getInt();
        }

        Mirror.Snapshot world() {
            return mirror.apply(frames().stream()
                    .filter(frame -> frame.kind() == Kinds.SNAPSHOT)
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .body());
        }

        long bytesReceived() {
            frames();
            return bytes;
        }

        /** Those that have come so far. */
        List<Received> frames() {
            for (Message message = connection.poll(); message != null; message = connection.poll()) {
                bytes += message.frame().length;
                frames.add(new Received(message.frame()));
                if (message.kind() == Kinds.HELLO) {
                    mirror.greet(message.body());
                }
            }
            return frames;
        }
    }
}
