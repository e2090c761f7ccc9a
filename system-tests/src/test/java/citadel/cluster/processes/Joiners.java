package citadel.cluster.processes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Players of one node who keep asking for the same few names, whatever is being done to the cluster. */
final class Joiners {
    /** The tests hold the first three open. The others come and go with these players. */
    private static final List<String> NAMES = List.of("a:held", "b:held", "c:held", "a:brief", "b:brief", "any");

    private static final int PLAYERS = 3;
    private static final int STAY_MILLIS = 40;
    /** Few enough to stay within {@code limits.rooms_per_minute}. */
    private static final int TRIES_PER_LOGIN = 20;

    private final NodeProcess node;
    private final History history;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(PLAYERS);
    private final List<Player> players = new ArrayList<>();
    private final Map<String, Integer> refusals = new ConcurrentHashMap<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private volatile boolean doomed;

    Joiners(NodeProcess node, History history) {
        this.node = node;
        this.history = history;
        for (int i = 0; i < PLAYERS; i++) {
            Player player = new Player(new Random(node.label.hashCode() * 31L + i));
            players.add(player);
            var unused = threads.scheduleWithFixedDelay(player::step, 0, STAY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /** From now on their node may drop them. Until then every request must get its answer. */
    void expectToBeDropped() {
        doomed = true;
    }

    /** How often each reason was given. */
    Map<String, Integer> refusals() {
        return refusals;
    }

    List<Throwable> failures() {
        return List.copyOf(failures);
    }

    void stop() throws InterruptedException {
        if (node.isAlive()) {
            threads.shutdown();
        } else {
            threads.shutdownNow();
        }
        assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        players.forEach(Player::hangUp);
    }

    private final class Player {
        private final Random random;
        private Guest guest;

        Player(Random random) {
            this.random = random;
        }

        void step() {
            try {
                if (guest == null || random.nextInt(TRIES_PER_LOGIN) == 0) {
                    hangUp();
                    guest = new Guest(node, history);
                }
                guest.leave();
                if (guest.ask(NAMES.get(random.nextInt(NAMES.size()))).answer().isEmpty()) {
                    refusals.merge(guest.refusal(), 1, Integer::sum);
                }
            } catch (RuntimeException | AssertionError e) {
                if (!doomed) {
                    failures.add(new AssertionError("a joiner on " + node.label + ": " + e, e));
                }
                hangUp();
            }
        }

        void hangUp() {
            if (guest != null) {
                guest.close();
                guest = null;
            }
        }
    }
}
