package citadel.engine.sync;

import citadel.engine.wire.Hello;
import citadel.engine.wire.SnapshotWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots of one connection, through every room that it visits.
 *
 * <p>A client builds each snapshot from an acknowledged base, so an update would be undone if a later snapshot left it
 * out. An object that has been sent therefore keeps its place in the budget until that is acknowledged. While other
 * objects wait for a place, it is repeated unchanged. Otherwise a moving object would never give its place up.
 */
final class SnapshotStream {
    /** How many snapshots a client keeps. */
    private static final int BASELINES = 64;
    /** The entries of objects that have gone may outnumber the others by this many before they are dropped. */
    private static final int SPARE_ENTRIES = 64;
    /** New objects go first, but not before one that has waited this many snapshots longer. */
    private static final int HEAD_START = 200;

    private static final Comparator<TrackedObject> BY_ID = Comparator.comparingLong(object -> object.id);
    private static final Comparator<TrackedObject> MOST_URGENT_FIRST =
            Comparator.comparingLong(object -> object.waitingSince() - (object.sent == null ? HEAD_START : 0));

    /** The receiver's own object, which every snapshot lists. */
    record Own(long id, long inputSeq) {}

    /** How far a stream has counted, which is all that it needs to continue in a room on another node. */
    record Position(long snapshotId, long wireTick) {}

    private final int budget;
    private final long[] worldTicks = new long[BASELINES];
    private Hello hello;
    /** In ascending order of id, and never more than a snapshot can count. */
    private List<TrackedObject> objects = new ArrayList<>();

    private long lastId;
    private long lastIdBeforeHello;
    private long ackedId;
    /** Snapshots up to this one cannot be a base, since it is no longer known what they held. */
    private long lastForgottenId;
    /**
     * Until this id, snapshots are sent even if they are empty and until one is acknowledged, because the client has
     * objects to drop.
     */
    private long repeatUntilId;

    private int lastVisibleCount;
    private boolean holdingBack;
    private long lastWireTick;
    /** This is added to the world's tick, so that the client's tick does not go back when it enters a younger room. */
    private long tickOffset;

    /** @param budget the most updates in a snapshot, or 0 for no limit */
    SnapshotStream(Hello hello, int budget) {
        this.hello = hello;
        this.budget = budget == 0 ? Integer.MAX_VALUE : budget;
    }

    Position streamPosition() {
        return new Position(lastId, lastWireTick);
    }

    /** Makes a new stream continue an earlier one's numbering. A {@link #restart} must follow. */
    void continueFrom(Position streamPosition) {
        lastId = streamPosition.snapshotId();
        lastIdBeforeHello = lastId;
        lastForgottenId = lastId;
        lastWireTick = streamPosition.wireTick();
    }

    /** Call this with each new {@code hello}, on which the client forgets its baselines. */
    void restart(Hello hello) {
        this.hello = hello;
        lastIdBeforeHello = lastId;
        objects.forEach(object -> object.want(null, lastId + 1));
        forgetRemoved();
    }

    /** Makes the next snapshot a whole one, so that the objects which have gone need not be kept. */
    private void forgetRemoved() {
        if (objects.removeIf(object -> object.wanted == null)) {
            repeatUntilId = lastId + BASELINES;
        }
        lastForgottenId = lastId;
        ackedId = 0;
    }

    /** Whether the last snapshot left a change out because of the budget. */
    boolean isHoldingBack() {
        return holdingBack;
    }

    /** Continues the client's tick from where it stood in the last room. */
    void changeClock(long worldTick) {
        tickOffset = lastWireTick + 1 - worldTick;
    }

    long wireTick(long worldTick) {
        return worldTick + tickOffset;
    }

    void acknowledge(long id) {
        if (isHeld(id)) {
            ackedId = Math.max(ackedId, id);
        }
    }

    /** The world's tick in a snapshot, or in the oldest that is held if this one is older. Empty for no such id. */
    OptionalLong worldTickOf(long id) {
        return id > lastIdBeforeHello && id <= lastId
                ? OptionalLong.of(worldTicks[(int) (Math.max(id, lastId - BASELINES + 1) % BASELINES)])
                : OptionalLong.empty();
    }

    /** As {@link #worldTickOf(long)} for one object, which is older than its snapshot if the budget held it back. */
    long worldTickOf(long id, long objectId) {
        int index = Collections.binarySearch(objects, new TrackedObject(objectId), BY_ID);
        long fresh = index < 0 ? id : Math.min(id, objects.get(index).freshIn());
        return worldTickOf(Math.max(fresh, lastIdBeforeHello + 1)).orElseThrow();
    }

    long ackedId() {
        return ackedId;
    }

    /**
     * Returns the next frame, or null if the client has acknowledged everything.
     *
     * @param visible in ascending order of id
     */
    byte @Nullable [] next(long worldTick, List<ObjectState> visible, @Nullable Own own) {
        // A client that is slow to acknowledge would otherwise keep all the objects of its last 64 snapshots.
        if (objects.size() > 2 * lastVisibleCount + SPARE_ENTRIES) {
            forgetRemoved();
        }
        lastVisibleCount = visible.size();
        long id = lastId + 1;
        long base = isHeld(ackedId) ? ackedId : 0;
        long ownId = own == null ? -1 : own.id();
        lastWireTick = wireTick(worldTick);
        track(visible, id, Math.max(base, id - BASELINES));
        spendBudget(id, base, ownId);

        boolean anyGone = base == 0 && id <= repeatUntilId;
        List<TrackedObject> removals = new ArrayList<>();
        List<TrackedObject> updates = new ArrayList<>();
        for (TrackedObject object : objects) {
            anyGone |= object.wasRemovedAfter(base);
            if (object.mustBeRemovedFrom(base)) {
                removals.add(object);
            } else if (object.fieldsChangedAfter(base) != 0 || (object.id == ownId && object.sent != null)) {
                updates.add(object);
            }
        }
        if (!anyGone && updates.isEmpty()) {
            return null;
        }
        lastId = id;
        worldTicks[(int) (id % BASELINES)] = worldTick;
        SnapshotWriter out = new SnapshotWriter(
                hello, new SnapshotWriter.Header(lastWireTick, id, base, removals.size(), updates.size()));
        removals.forEach(object -> out.remove(object.id));
        for (TrackedObject object : updates) {
            ObjectState pose = Objects.requireNonNull(object.sent);
            int fields = object.fieldsChangedAfter(base);
            if (own != null && object.id == ownId) {
                out.updateOwn(ownId, pose.generation(), fields, pose.state(), own.inputSeq());
            } else {
                out.update(object.id, pose.generation(), fields, pose.state());
            }
        }
        return out.frame();
    }

    private boolean isHeld(long id) {
        return id > lastForgottenId && id <= lastId && lastId + 1 - id < BASELINES;
    }

    /** Merges the two sorted lists. An object is forgotten once no snapshot from {@code oldestBase} on holds it. */
    private void track(List<ObjectState> visible, long snapshot, long oldestBase) {
        List<TrackedObject> merged = new ArrayList<>(visible.size());
        int room = SnapshotWriter.MAX_ENTRIES - objects.size();
        int known = 0;
        int seen = 0;
        while (known < objects.size() || seen < visible.size()) {
            long knownId = known < objects.size() ? objects.get(known).id : Long.MAX_VALUE;
            long seenId = seen < visible.size() ? visible.get(seen).id() : Long.MAX_VALUE;
            ObjectState pose = seenId <= knownId ? visible.get(seen++) : null;
            if (knownId <= seenId || room-- > 0) {
                TrackedObject object = knownId <= seenId ? objects.get(known++) : new TrackedObject(seenId);
                object.want(pose, snapshot);
                if (pose != null || object.wasRemovedAfter(oldestBase)) {
                    merged.add(object);
                }
            }
        }
        objects = merged;
    }

    private void spendBudget(long snapshot, long base, long ownId) {
        int places = budget;
        List<TrackedObject> holders = new ArrayList<>();
        List<TrackedObject> queue = new ArrayList<>();
        for (TrackedObject object : objects) {
            if (object.id == ownId && object.wanted != null) {
                object.catchUp(snapshot);
                // With a budget of 1, nothing else would ever be sent.
                places = Math.max(1, places - 1);
            } else if (object.fieldsChangedAfter(base) != 0) {
                holders.add(object);
            } else if (object.isWaiting()) {
                queue.add(object);
            }
        }
        int free = Math.max(0, places - holders.size());
        holdingBack = queue.size() > free;
        // A client with no base may never acknowledge, and then holding back would free no place.
        if (queue.size() <= free || base == 0) {
            holders.forEach(object -> object.catchUp(snapshot));
        }
        if (queue.size() > free && free > 0) {
            queue.sort(MOST_URGENT_FIRST);
        }
        queue.subList(0, Math.min(free, queue.size())).forEach(object -> object.catchUp(snapshot));
    }
}
