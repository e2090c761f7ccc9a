package citadel.cli.loadtest;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The players of one room, from dialling to hanging up. For the clients' thread. */
final class BotRoom {
    /** To get into the room, and at the end for the last reliable messages, after which they count as lost. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

    private enum Phase {
        GATHERING,
        PLAYING,
        /** Still moving, but only waiting for what is on its way. */
        WINDING_UP,
        GONE
    }

    final RunContext stand;
    final String name;
    private final List<Bot> bots = new ArrayList<>();
    private Phase phase = Phase.GATHERING;
    private long deadline = System.nanoTime() + PATIENCE_NANOS;
    private int seated;
    private long onTheWay;
    private boolean failed;

    BotRoom(RunContext stand, String name) {
        this.stand = stand;
        this.name = name;
    }

    void dial() {
        for (int seat = 0; seat < stand.load().clients() && !isGone(); seat++) {
            Bot bot = new Bot(this, seat);
            bots.add(bot);
            stand.dialer().dial(stand.target().webSocket(name.hashCode() + seat), bot);
        }
    }

    boolean isGathering() {
        return phase == Phase.GATHERING;
    }

    boolean isGone() {
        return phase == Phase.GONE;
    }

    boolean hasFailed() {
        return failed;
    }

    void step(int seat, long due) {
        if (isGone()) {
            return;
        }
        bots.get(seat).step(due, phase == Phase.PLAYING);
        boolean overdue = due - deadline > 0;
        if (phase == Phase.WINDING_UP && (onTheWay == 0 || overdue)) {
            leave();
        } else if (phase == Phase.GATHERING && overdue) {
            fail("no room or no avatar after 20 s; transform sync must be on");
        } else if (phase == Phase.PLAYING && overdue && !stand.load().roomLife().isZero()) {
            windUp();
        }
    }

    void windUp() {
        if (phase == Phase.GATHERING || phase == Phase.PLAYING) {
            phase = Phase.WINDING_UP;
            deadline = System.nanoTime() + PATIENCE_NANOS;
        }
    }

    void seated() {
        if (++seated == stand.load().clients() && phase == Phase.GATHERING) {
            phase = Phase.PLAYING;
            stand.tally().window.roomsOpened++;
            // Lives differ, or all the rooms would end together.
            double life = stand.load().roomLife().toNanos() * stand.random().nextDouble(0.5, 1.5);
            deadline = System.nanoTime() + (long) life;
        }
    }

    void expect(int reliableFrames) {
        onTheWay += reliableFrames;
        stand.tally().reliableDue += reliableFrames;
    }

    /** These have been overtaken, so they will never come. */
    void giveUp(int reliableFrames) {
        onTheWay -= reliableFrames;
    }

    void arrived() {
        onTheWay--;
        stand.tally().reliableArrived++;
    }

    void fail(String reason) {
        if (!isGone()) {
            failed = true;
            stand.tally().fail(reason);
            leave();
        }
    }

    private void leave() {
        phase = Phase.GONE;
        bots.forEach(Bot::leave);
    }
}
