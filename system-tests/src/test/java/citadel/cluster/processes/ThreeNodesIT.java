package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.processes.History.Admission;
import citadel.system.ApiClient;
import citadel.testing.Kinds;
import citadel.testing.TestRedis;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * One cluster of three processes and a real Redis goes through every failure in turn, while {@link Joiners} compete for
 * names on each node and the {@link History} is checked after each. Run with {@code -Dlease_ms=6000} for the default.
 */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs signals and /proc")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ThreeNodesIT {
    private static final int LEASE_MILLIS = Integer.getInteger("lease_ms", 3000);
    private static final Duration PROMISED = Duration.ofSeconds(10);

    private final History history = new History();
    private final Map<NodeProcess, Joiners> joiners = new LinkedHashMap<>();
    private final List<NodeProcess> launched = new ArrayList<>();
    private final List<Guest> guests = new ArrayList<>();
    private Path folder;
    private TestRedis redis;
    private NodeProcess a;
    private NodeProcess b;
    private NodeProcess c;

    @BeforeAll
    void start(@TempDir Path nodes) throws IOException {
        folder = nodes;
        redis = TestRedis.start();
        a = launch("a");
        b = launch("b");
        c = launch("c");
        for (NodeProcess node : List.of(a, b, c)) {
            putInService(node);
        }
    }

    @AfterEach
    void noNameHadTwoRoomsAndNoIdCameTwice() {
        guests.forEach(Guest::close);
        guests.clear();
        assertThat(history.violations()).isEmpty();
        assertThat(joiners.values()).flatMap(Joiners::failures).isEmpty();
    }

    @AfterAll
    void stop() throws Exception {
        if (redis == null) {
            return;
        }
        joiners.values().forEach(Joiners::expectToBeDropped);
        launched.forEach(NodeProcess::close);
        redis.close();
        for (Joiners each : joiners.values()) {
            each.stop();
            System.out.println("Refusals: " + each.refusals());
        }
        List<Admission> all = history.admissions();
        System.out.printf(
                "%d admissions to %d rooms%n",
                all.size(), all.stream().map(Admission::room).distinct().count());
        for (NodeProcess node : launched) {
            System.out.printf("The log of %s:%n%s", node.label, node.log());
        }
        assertThat(history.violations()).isEmpty();
        for (NodeProcess node : launched) {
            assertThat(node.log()).doesNotContain("\"ERROR\"");
        }
    }

    @Test
    @Order(1)
    void clientsOfThreeNodesPlayInOneRoom() throws IOException {
        List<Guest> party = party("b:game", a, b, c);

        assertThat(party.get(0).seat().node()).isEqualTo("b");
        IntStream.range(0, 500).forEach(i -> party.get(0).say("move " + i));
        for (Guest listener : party.subList(1, 3)) {
            IntStream.range(0, 500).forEach(i -> listener.hears("move " + i));
        }
        play(party);
        for (NodeProcess node : List.of(a, b, c)) {
            await().untilAsserted(() -> assertThat(listed(node, "b:game"))
                    .singleElement()
                    .matches(room -> room.get("players").asInt() == 3));
        }
        assertThat(a.openPorts()).as("WebSocket, HTTP and the link").hasSize(3);
        assertThat(a.loadedClasses()).contains("io.lettuce.core.RedisClient");
    }

    @Test
    @Order(2)
    void aHundredRacingCreatesGiveOneRoom() {
        List<Guest> racers = IntStream.range(0, 100)
                .mapToObj(i -> guest(List.of(a, b, c).get(i % 3)))
                .toList();

        racers.forEach(racer -> racer.ask("race"));
        racers.forEach(racer -> assertThat(racer.answer()).as(racer::refusal).isPresent());

        assertThat(racers.stream().map(racer -> racer.seat().room()).distinct()).hasSize(1);
        assertThat(racers.stream().map(racer -> racer.seat().entrant()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 100).boxed().toList());
    }

    @Test
    @Order(3)
    void aPausedNodeWakesToFindANameTakenAndItsRoomPlaysOnWithoutIt() throws Exception {
        List<Guest> party = partyOn(c, "c:held", c, c, a, b);
        List<Guest> unwanted = partyOn(c, "c:unwanted", c);
        Guest late = guest(c);

        long start = System.nanoTime();
        c.pause();
        long paused = System.nanoTime();
        late.ask("c:held");
        party.subList(2, 4).forEach(Guest::losesItsRoom);
        withinThePromise("room_closed after SIGSTOP", start);
        Admission successor = insist(party.get(2), "c:held");
        withinThePromise("name free after SIGSTOP", start);
        history.paused("c", paused, System.nanoTime());
        c.signal("CONT");

        assertThat(late.answer().orElseGet(() -> insist(late, "c:held")).room())
                .isEqualTo(successor.room())
                .isNotEqualTo(party.get(0).seat().room());
        history.troubled("c", start, System.nanoTime());
        play(party.subList(0, 2));
        play(List.of(late, party.get(2)));
        assertThat(insist(guest(c), "c:unwanted").room())
                .isEqualTo(unwanted.get(0).seat().room());

        party.subList(0, 2).forEach(Guest::leave);
        party.subList(0, 2).forEach(leaver -> leaver.client.expect(Kinds.LEAVE));
        await().untilAsserted(() -> assertThat(listed(b, "c:held"))
                .singleElement()
                .matches(room -> room.get("id").asLong() == successor.room()));
        assertThat(insist(guest(c), "c:held").room())
                .as("the name, once its former room has ended")
                .isEqualTo(successor.room());
    }

    @Test
    @Order(4)
    void withoutRedisRoomsPlayOnAndAdmitNobodyAndAnEmptyOneLearnsTheirNames() throws Exception {
        List<Guest> party = partyOn(a, "a:held", a, b, c);
        long room = party.get(0).seat().room();

        redis.stop();
        for (NodeProcess node : List.of(a, b, c)) {
            Guest outsider = guest(node);
            await().until(() -> {
                outsider.leave();
                return outsider.ask("a:held").answer().isEmpty();
            });
            assertThat(outsider.ask("a:new").answer()).isEmpty();
            assertThat(outsider.refusal()).contains("lost touch with the cluster's Redis");
            outsider.client.send(Wire.join(room)).expect(Kinds.REJECTED);
        }
        play(party);
        redis.restartEmpty();

        for (NodeProcess node : List.of(c, b, a)) {
            assertThat(insist(guest(node), "a:held").room()).isEqualTo(room);
        }
        play(party);
        party("a:new", b, c);
        await().untilAsserted(() -> assertThat(listed(c, "a:held")).hasSize(1));
    }

    @Test
    @Order(5)
    void aNodeThatSleptThroughARestartOfRedisDoesNotTakeItsNameBack() throws Exception {
        List<Guest> party = partyOn(b, "b:held", b, b);
        Guest late = guest(b);

        long start = System.nanoTime();
        b.pause();
        long paused = System.nanoTime();
        redis.restartEmpty();
        late.ask("b:held");
        Admission successor = insist(guest(a), "b:held");
        history.paused("b", paused, System.nanoTime());
        b.signal("CONT");

        assertThat(late.answer().orElseGet(() -> insist(late, "b:held")).room())
                .isEqualTo(successor.room())
                .isNotEqualTo(party.get(0).seat().room());
        history.troubled("b", start, System.nanoTime());
        play(party);
    }

    @Test
    @Order(6)
    void aKilledNodesPlayersAreToldAndItsNamesAreFree() throws Exception {
        List<Guest> doomed = partyOn(c, "c:held", a, b);
        List<Guest> spared = partyOn(a, "a:held", a, b, c);
        long room = doomed.get(0).seat().room();
        joiners.get(c).expectToBeDropped();

        long start = System.nanoTime();
        history.troubled("c", start, Long.MAX_VALUE);
        c.signal("KILL");
        spared.get(2).close();
        doomed.forEach(Guest::losesItsRoom);
        withinThePromise("room_closed after SIGKILL", start);
        assertThat(doomed.get(0).enter("c:held").room())
                .isNotEqualTo(room)
                .isEqualTo(doomed.get(1).enter("c:held").room());
        withinThePromise("name free after SIGKILL", start);

        play(doomed);
        play(spared.subList(0, 2));
        joiners.get(c).stop();
        c = putInService(launch("c2"));
        play(partyOn(c, "c:again", a, b, c));
    }

    @Test
    @Order(7)
    void inARollingUpgradeEachNodeTakesNoNewRoomAndExitsWithItsLast() throws Exception {
        a = replace(a, b);
        b = replace(b, a);

        play(partyOn(a, "a:upgraded", a, b, c));
    }

    private NodeProcess replace(NodeProcess old, NodeProcess other) throws Exception {
        NodeProcess fresh = launch(old.label + "2");
        List<Guest> party = partyOn(old, old.map() + ":last", old, other);
        putInService(fresh);

        old.signal("TERM");
        await().untilAsserted(() ->
                assertThat(old.get("/health")).startsWith("HTTP/1.1 503").contains("draining"));
        // As a load balancer would now stop sending them.
        joiners.get(old).stop();
        for (NodeProcess entrance : List.of(old, other, fresh)) {
            try (Guest creator = guest(entrance)) {
                assertThat(insist(creator, old.map() + ":by-" + entrance.label).node())
                        .isEqualTo(fresh.label);
            }
        }
        Guest latecomer = guest(fresh);
        assertThat(latecomer.enter(old.map() + ":last").room())
                .isEqualTo(party.get(0).seat().room());
        play(List.of(party.get(0), party.get(1), latecomer));

        List.of(party.get(0), party.get(1), latecomer).forEach(Guest::close);
        assertThat(old.awaitExit()).isZero();
        assertThat(guest(other).enter(old.map() + ":last").node()).isEqualTo(fresh.label);
        return fresh;
    }

    private NodeProcess launch(String label) throws IOException {
        NodeProcess node = new NodeProcess(
                folder, label, "cluster.lease_ms = " + LEASE_MILLIS, Map.of("CITADEL_REDIS_URL", redis.url()));
        launched.add(node);
        return node;
    }

    private NodeProcess putInService(NodeProcess node) throws IOException {
        joiners.put(node, new Joiners(node.awaitListening(), history));
        return node;
    }

    private Guest guest(NodeProcess node) {
        Guest guest = new Guest(node, history);
        guests.add(guest);
        return guest;
    }

    /** A player from each of those nodes, in one room. */
    private List<Guest> party(String name, NodeProcess... entrances) {
        List<Guest> party = new ArrayList<>();
        for (NodeProcess node : entrances) {
            Guest guest = guest(node);
            party.add(guest);
            assertThat(insist(guest, name).room()).isEqualTo(party.get(0).seat().room());
        }
        return party;
    }

    /** The joiners may have made that room elsewhere while its map's node was away, so it waits for that one to end. */
    private List<Guest> partyOn(NodeProcess owner, String name, NodeProcess... entrances) {
        try (Guest founder = guest(owner)) {
            await().until(() -> {
                if (!insist(founder, name).node().equals(owner.label)) {
                    founder.leave();
                }
                return founder.seat() != null;
            });
            return party(name, entrances);
        }
    }

    /** Asks again after a refusal, as a player is told to. */
    private static Admission insist(Guest guest, String name) {
        await().untilAsserted(() -> assertThat(guest.ask(name).answer())
                .as(() -> name + ": " + guest.refusal())
                .isPresent());
        return guest.seat();
    }

    /** Each is heard by all the others. */
    private static void play(List<Guest> party) {
        for (Guest speaker : party) {
            String text = "from " + speaker.seat().entrant();
            speaker.say(text);
            party.stream().filter(other -> other != speaker).forEach(other -> other.hears(text));
        }
    }

    private List<JsonNode> listed(NodeProcess node, String name) throws IOException {
        try (Guest asker = guest(node)) {
            List<JsonNode> rooms = new ArrayList<>();
            ApiClient.JSON
                    .readTree(asker.client.rpc("citadel.rooms", "{\"name_prefix\": \"" + name + "\"}"))
                    .get("rooms")
                    .forEach(rooms::add);
            return rooms;
        }
    }

    private static void withinThePromise(String what, long start) {
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        System.out.printf("%s: %d ms%n", what, taken.toMillis());
        assertThat(taken).as(what).isLessThan(PROMISED);
    }

    private static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(40))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .pollInSameThread();
    }
}
