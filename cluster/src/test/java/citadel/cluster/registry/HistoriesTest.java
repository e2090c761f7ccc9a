package citadel.cluster.registry;

import static citadel.cluster.registry.RegistryNode.soon;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cluster.LoggedLines;
import citadel.cluster.RedisProxy;
import citadel.cluster.TestSettings;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.fixtures.Integration;
import citadel.testing.TestRedis;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Three nodes create and close rooms under a few names while things fail at random. The seed fixes the order of the
 * failures, not the timing. {@code -Dcitadel.faults=500 -Dcitadel.seed=2} makes a longer search.
 */
@Integration
class HistoriesTest {
    private static final int LEASE = 120;
    private static final int NAMES = 6;
    private static final int KINDS_OF_FAULT = 9;

    @RegisterExtension
    final LoggedLines log = new LoggedLines();

    private final Random random = new Random(Long.getLong("citadel.seed", 1));
    private final List<RegistryNode> nodes = new ArrayList<>();
    private final List<RedisProxy> proxies = new ArrayList<>();
    private final Queue<RoomRegistration> rooms = new ConcurrentLinkedQueue<>();
    private final Set<Long> roomIds = ConcurrentHashMap.newKeySet();
    private final Set<Long> participantIds = ConcurrentHashMap.newKeySet();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();
    private final AtomicInteger creating = new AtomicInteger();

    @Test
    void noTwoRoomsAdmitUnderOneNameAndNoIdRepeats() throws Exception {
        try (TestRedis server = TestRedis.start();
                RegistryNodes members = new RegistryNodes()) {
            for (int i = 0; i < 3; i++) {
                proxies.add(new RedisProxy(server.port()));
                nodes.add(members.join(TestSettings.of(proxies.get(i).url(), "game", LEASE)));
            }
            server.snapshot();
            for (int fault = 0; fault < Integer.getInteger("citadel.faults", 2 * KINDS_OF_FAULT); fault++) {
                inject(fault % KINDS_OF_FAULT, server);
                if (random.nextBoolean()) {
                    inject(random.nextInt(KINDS_OF_FAULT), server);
                }
                play(random.nextInt(2 * LEASE));
                if (random.nextInt(3) > 0) {
                    heal(server);
                    play(random.nextInt(LEASE));
                }
            }
            heal(server);
            int created = roomIds.size();
            soon().until(() -> act() && roomIds.size() > created);
            soon().until(() -> creating.get() == 0);

            assertThat(violations).isEmpty();
            soon().ignoreExceptions().untilAsserted(this::assertThatRedisAgreesWithTheRooms);
            for (RedisProxy proxy : proxies) {
                proxy.close();
            }
        }
    }

    private void assertThatRedisAgreesWithTheRooms() {
        for (int i = 0; i < NAMES; i++) {
            String name = "room " + i;
            assertThat(nodes.get(0).registry.find(name).join().map(RoomAddress::roomId).stream()
                            .toList())
                    .isEqualTo(rooms.stream()
                            .filter(room -> room.name.equals(name) && room.admitsByName())
                            .map(room -> room.roomId)
                            .toList());
        }
        assertThat(rooms).allMatch(RoomRegistration::admits);
    }

    private void inject(int kind, TestRedis server) {
        int node = random.nextInt(nodes.size());
        switch (kind) {
            case 0 -> nodes.get(node).freeze();
            case 1 -> proxies.get(node).loseNextReply();
            case 2 -> proxies.get(node).delayNextCommand();
            case 3 -> proxies.get(node).partition();
            case 4 -> {
                server.resume();
                proxies.get(node).partition();
                server.command("FLUSHALL");
            }
            case 5 -> {
                server.resume();
                server.snapshot();
                server.command("SCRIPT", "FLUSH");
            }
            case 6 -> server.restartFromSnapshot();
            case 7 -> server.pause();
            default -> server.restartEmpty();
        }
    }

    private void heal(TestRedis server) {
        server.resume();
        nodes.forEach(RegistryNode::thaw);
        proxies.forEach(RedisProxy::heal);
    }

    /** Leases end in real time, so the history has to take some. */
    private void play(int millis) {
        long end = System.nanoTime() + millis * 1_000_000L;
        soon().pollInSameThread().until(() -> act() && System.nanoTime() - end > 0);
    }

    private synchronized boolean act() {
        for (RoomRegistration one : rooms) {
            for (RoomRegistration other : rooms) {
                // The first is asked again, since it might have stopped just before the second began.
                if (one != other
                        && one.name.equals(other.name)
                        && one.admitsByName()
                        && other.admitsByName()
                        && one.admitsByName()) {
                    violations.add(one.roomId + " and " + other.roomId + " admit as " + one.name);
                }
            }
        }
        Random chance = new Random(System.nanoTime());
        Registry asker = nodes.get(chance.nextInt(nodes.size())).registry;
        Registry host = nodes.get(chance.nextInt(nodes.size())).registry;
        asker.nextParticipantId().ifPresent(id -> unique(participantIds, id));
        if (creating.get() < 50) {
            create(asker, host, "room " + chance.nextInt(NAMES));
        }
        for (RoomRegistration room : List.copyOf(rooms)) {
            if (chance.nextInt(100) == 0) {
                room.release();
                rooms.remove(room);
            }
        }
        return true;
    }

    private void create(Registry asker, Registry host, String name) {
        creating.incrementAndGet();
        var unused = asker.reserve(name)
                .thenCompose(found -> {
                    if (!(found instanceof Reservation reservation)) {
                        return CompletableFuture.completedFuture(null);
                    }
                    unique(roomIds, reservation.roomId());
                    return host.take(name, reservation.roomId())
                            .thenAccept(room -> {
                                rooms.add(room);
                                room.open();
                            })
                            .whenComplete((nothing, error) -> reservation.cancel());
                })
                .whenComplete((nothing, error) -> creating.decrementAndGet());
    }

    private void unique(Set<Long> seen, long id) {
        if (!seen.add(id) || id >= 1L << 53) {
            violations.add("id " + id);
        }
    }
}
