package citadel.cli.loadtest;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rooms full, and steps their players one after another, evenly spread over the period as real players are.
 * For the clients' thread.
 */
final class BotScheduler {
    static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Rooms that are being entered at one time. */
    private static final int JOINING_AT_ONCE = 16;

    /** A real client that has stalled for longer than this would not send the moves that it missed. */
    private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Every room has been entered, or one could not be. */
    final CompletableFuture<Void> full = new CompletableFuture<>();

    final CompletableFuture<Void> closed = new CompletableFuture<>();

    private final RunContext run;
    private final LoadProfile load;
    private final @Nullable BotRoom[] rooms;
    private final BotRoom[] joining = new BotRoom[JOINING_AT_ONCE];
    private final String namePrefix;
    private final long start = System.nanoTime();
    private long turn;
    private int joiningCount;
    private int roomsMade;
    private boolean ending;

    BotScheduler(RunContext run) {
        this.run = run;
        load = run.load();
        rooms = new BotRoom[load.rooms];
        // Two runs against one server must not meet in a room.
        namePrefix = "%s:loadtest:%d:%x-".formatted(load.map, load.npcs, System.nanoTime());
    }

    void poll() {
        dropJoined();
        long now = System.nanoTime();
        long players = (long) load.rooms * load.clients;
        double nanosPerTurn = 1e9 / load.hz / players;
        for (long due; (due = start + (long) (turn * nanosPerTurn)) - now <= 0; turn++) {
            if (now - due > CATCH_UP_NANOS) {
                run.stats().window.missedMoves++;
            } else {
                take((int) (turn % load.rooms), (int) (turn % players / load.rooms), due);
            }
        }
        if (!full.isDone() && (!run.stats().failures.isEmpty() || (roomsMade >= load.rooms && joiningCount == 0))) {
            full.complete(null);
        }
        if (ending && Arrays.stream(rooms).allMatch(room -> room == null || room.isClosed())) {
            closed.complete(null);
        }
    }

    void end() {
        ending = true;
        Arrays.stream(rooms).filter(Objects::nonNull).forEach(BotRoom::finish);
    }

    private void take(int slot, int index, long due) {
        BotRoom room = rooms[slot];
        // A room that failed stays empty, so that a server which is down is not retried forever.
        boolean vacant = room == null || (room.isClosed() && !room.hasFailed());
        if (vacant && !ending && joiningCount < JOINING_AT_ONCE) {
            room = new BotRoom(run, namePrefix + ++roomsMade);
            rooms[slot] = room;
            joining[joiningCount++] = room;
            room.connect();
        } else if (room != null) {
            room.step(index, due);
        }
    }

    private void dropJoined() {
        for (int i = joiningCount - 1; i >= 0; i--) {
            if (!joining[i].isJoining()) {
                joining[i] = joining[--joiningCount];
            }
        }
    }
}
