package citadel.cli.loadtest;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The players of one room, from connecting to disconnecting. For the clients' thread. */
final class BotRoom {
    /** The time allowed to join, and at the end for the last reliable messages to arrive before they count as lost. */
    private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(20);

    private enum Phase {
        JOINING,
        PLAYING,
        /** The bots still move, but send no new messages and wait for those in flight. */
        FINISHING,
        CLOSED
    }

    final RunContext run;
    final String name;
    private final List<Bot> bots = new ArrayList<>();
    private Phase phase = Phase.JOINING;
    private long deadline = System.nanoTime() + TIMEOUT_NANOS;
    private int joinedCount;
    private long inFlight;
    private boolean failed;

    BotRoom(RunContext run, String name) {
        this.run = run;
        this.name = name;
    }

    void connect() {
        for (int index = 0; index < run.load().clients && !isClosed(); index++) {
            Bot bot = new Bot(this, index);
            bots.add(bot);
            run.sockets().connect(run.target().webSocket(name.hashCode() + index), bot);
        }
    }

    boolean isJoining() {
        return phase == Phase.JOINING;
    }

    boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    boolean hasFailed() {
        return failed;
    }

    void step(int index, long due) {
        if (isClosed()) {
            return;
        }
        bots.get(index).step(due, phase == Phase.PLAYING);
        boolean overdue = due - deadline > 0;
        if (phase == Phase.FINISHING && (inFlight == 0 || overdue)) {
            leave();
        } else if (phase == Phase.JOINING && overdue) {
            fail("no room or no avatar after 20 s; transform sync must be on");
        } else if (phase == Phase.PLAYING && overdue && run.load().roomLife > 0) {
            finish();
        }
    }

    void finish() {
        if (phase == Phase.JOINING || phase == Phase.PLAYING) {
            phase = Phase.FINISHING;
            deadline = System.nanoTime() + TIMEOUT_NANOS;
        }
    }

    void botJoined() {
        if (++joinedCount == run.load().clients && phase == Phase.JOINING) {
            phase = Phase.PLAYING;
            run.stats().window.roomsOpened++;
            // Lifetimes vary, so that the rooms do not all end together.
            double life = 1e9 * run.load().roomLife * run.random().nextDouble(0.5, 1.5);
            deadline = System.nanoTime() + (long) life;
        }
    }

    void expect(int reliableFrames) {
        inFlight += reliableFrames;
        run.stats().reliableDue += reliableFrames;
    }

    /** Later messages have arrived, so these never will. */
    void markLost(int reliableFrames) {
        inFlight -= reliableFrames;
    }

    void arrived() {
        inFlight--;
        run.stats().reliableArrived++;
    }

    void fail(String reason) {
        if (!isClosed()) {
            failed = true;
            run.stats().fail(reason);
            leave();
        }
    }

    private void leave() {
        phase = Phase.CLOSED;
        bots.forEach(Bot::leave);
    }
}
