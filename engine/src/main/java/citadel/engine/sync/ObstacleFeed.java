package citadel.engine.sync;

import citadel.engine.wire.ObstacleFrames;
import citadel.engine.wire.SyncRequest;
import citadel.engine.world.Platforms;
import citadel.engine.world.WorldState;
import citadel.spatial.Overlay;
import citadel.spatial.rate.TokenBucket;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tells the clients that ask of a room's obstacles. Each gets a list of its own first, and all share one queue of changes.
 * An entry is an obstacle's whole state when it is sent, so an obstacle is in the queue once however often it changes.
 */
final class ObstacleFeed {
    /** The changes that are sent in a second, which is also the burst. A list goes at the same rate. */
    static final int PER_SECOND = 1000;

    private static final long LISTED = Long.MAX_VALUE;

    /** What one client has been sent. It is kept when the client stops watching, so that asking again is no faster. */
    private static final class Watcher {
        boolean watching;
        /** The highest id that its list has reached: 0 before the list begins, and {@link #LISTED} after it. */
        long listed;

        long nextListTick;
    }

    private final WorldState world;
    private final int stepsPerSnapshot;
    private final Map<SyncMember, Watcher> watchers = new LinkedHashMap<>();
    /** The changed obstacles, longest waiting first, each with whether it is new to every client. */
    private final Map<Long, Boolean> queue = new LinkedHashMap<>();

    private final TokenBucket allowance = new TokenBucket(PER_SECOND, PER_SECOND);
    private long sentTick;
    private long lastRound = -1;
    private boolean listing;

    ObstacleFeed(WorldState world, int stepsPerSnapshot) {
        this.world = world;
        this.stepsPerSnapshot = stepsPerSnapshot;
        world.platforms().afterChange(this::changed);
    }

    /** Call it when a client has sent {@code watch}. */
    void topicsChanged(SyncMember member) {
        boolean wanted = member.watches(SyncRequest.Watch.OBSTACLES);
        Watcher watcher = wanted ? watchers.computeIfAbsent(member, key -> new Watcher()) : watchers.get(member);
        if (watcher != null && watcher.watching != wanted) {
            watcher.watching = wanted;
            watcher.listed = 0;
            sendList(member, watcher);
        }
    }

    void departed(SyncMember member) {
        watchers.remove(member);
    }

    /** Whether {@link #sendIfDue} has more to send. */
    boolean isBehind() {
        return listing || !queue.isEmpty();
    }

    /** Sends what the rate allows, once for each snapshot. */
    void sendIfDue() {
        long round = world.tick() / stepsPerSnapshot;
        if (!isBehind() || round == lastRound) {
            return;
        }
        lastRound = round;
        ObstacleFrames changes = takeChanges();
        listing = false;
        watchers.forEach((member, watcher) -> {
            if (watcher.watching && watcher.listed != 0 && changes.count() > 0) {
                if (member.session.isSuspended()) {
                    // The changes could overflow what is kept for a resume, so it gets a new list instead.
                    watcher.listed = 0;
                } else {
                    send(member, changes, false);
                }
            }
            sendList(member, watcher);
        });
    }

    private void changed(long id, boolean added) {
        if (watchers.isEmpty()) {
            return;
        }
        boolean isNew = queue.computeIfAbsent(id, key -> added);
        if (isNew && !ids().contains(id)) {
            queue.remove(id);
        }
    }

    private ObstacleFrames takeChanges() {
        allowance.refill((world.tick() - sentTick) * world.stepSeconds());
        sentTick = world.tick();
        ObstacleFrames frames = newFrames(queue.size());
        for (Iterator<Long> ids = queue.keySet().iterator(); ids.hasNext() && allowance.take(1); ) {
            put(ids.next(), frames);
            ids.remove();
        }
        return frames;
    }

    /** Sends the next part of a client's list, if it is due. Obstacles that are new to everyone are left to the queue. */
    private void sendList(SyncMember member, Watcher watcher) {
        if (watcher.watching
                && watcher.listed != LISTED
                && world.tick() >= watcher.nextListTick
                && !member.session.isSuspended()) {
            ObstacleFrames frames = newFrames(ids().size());
            long after = watcher.listed;
            Iterator<Long> ids = ids().iterator();
            while (ids.hasNext() && frames.count() < PER_SECOND) {
                watcher.listed = ids.next();
                if (watcher.listed > after && !queue.getOrDefault(watcher.listed, false)) {
                    put(watcher.listed, frames);
                }
            }
            watcher.listed = ids.hasNext() ? watcher.listed : LISTED;
            watcher.nextListTick = world.tick() + (long) frames.count() * world.simHz() / PER_SECOND;
            send(member, frames, after == 0);
        }
        listing |= watcher.watching && watcher.listed != LISTED;
    }

    private void put(long id, ObstacleFrames frames) {
        Platforms.Move move = world.platforms().moveOf(id);
        if (move == null) {
            frames.putRemoval(id);
        } else {
            frames.put(id, move.from(), move.to(), world.tick() - move.tick(), move.seconds());
        }
    }

    private void send(SyncMember member, ObstacleFrames frames, boolean reset) {
        SnapshotStream stream = member.client.stream;
        member.send(frames.frame(stream == null ? world.tick() : stream.wireTick(world.tick()), reset));
    }

    private ObstacleFrames newFrames(int waiting) {
        double cmPerUnit = 100 / world.frame().unitsPerMeter();
        return new ObstacleFrames(world.frame().up(), cmPerUnit, world.simHz(), Math.min(waiting, PER_SECOND));
    }

    /** In ascending order. */
    private Set<Long> ids() {
        Overlay overlay = world.overlay();
        return overlay == null ? Set.of() : overlay.obstacles().keySet();
    }
}
