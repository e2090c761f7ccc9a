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
    static final long PULSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Rooms that are being entered at one time. */
    private static final int GATHERING_AT_ONCE = 16;

    /** A real client that has stalled for longer than this would not send the moves that it missed. */
    private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** Every room has been entered, or one could not be. */
    final CompletableFuture<Void> full = new CompletableFuture<>();

    final CompletableFuture<Void> gone = new CompletableFuture<>();

    private final RunContext stand;
    private final LoadProfile load;
    private final @Nullable BotRoom[] parties;
    private final BotRoom[] gathering = new BotRoom[GATHERING_AT_ONCE];
    private final String namePrefix;
    private final long start = System.nanoTime();
    private long turn;
    private int gatheringCount;
    private int partiesMade;
    private boolean ending;

    BotScheduler(RunContext stand) {
        this.stand = stand;
        load = stand.load();
        parties = new BotRoom[load.rooms()];
        // Two runs against one server must not meet in a room.
        namePrefix = "%s:loadtest:%d:%x-".formatted(load.map(), load.npcs(), System.nanoTime());
    }

    void pulse() {
        forgetThoseSeated();
        long now = System.nanoTime();
        long players = (long) load.rooms() * load.clients();
        double nanosPerTurn = (double) load.movePeriodNanos() / players;
        for (long due; (due = start + (long) (turn * nanosPerTurn)) - now <= 0; turn++) {
            if (now - due > CATCH_UP_NANOS) {
                stand.tally().window.missedMoves++;
            } else {
                take((int) (turn % load.rooms()), (int) (turn % players / load.rooms()), due);
            }
        }
        if (!full.isDone()
                && (!stand.tally().failures.isEmpty() || (partiesMade >= load.rooms() && gatheringCount == 0))) {
            full.complete(null);
        }
        if (ending && Arrays.stream(parties).allMatch(party -> party == null || party.isGone())) {
            gone.complete(null);
        }
    }

    void end() {
        ending = true;
        Arrays.stream(parties).filter(Objects::nonNull).forEach(BotRoom::windUp);
    }

    private void take(int room, int seat, long due) {
        BotRoom party = parties[room];
        // A room that failed stays empty, so that a server which is down is not dialled without end.
        boolean vacant = party == null || (party.isGone() && !party.hasFailed());
        if (vacant && !ending && gatheringCount < GATHERING_AT_ONCE) {
            party = new BotRoom(stand, namePrefix + ++partiesMade);
            parties[room] = party;
            gathering[gatheringCount++] = party;
            party.dial();
        } else if (party != null) {
            party.step(seat, due);
        }
    }

    private void forgetThoseSeated() {
        for (int i = gatheringCount - 1; i >= 0; i--) {
            if (!gathering[i].isGathering()) {
                gathering[i] = gathering[--gatheringCount];
            }
        }
    }
}
