package citadel.engine.sync;

import citadel.engine.wire.Quantised;
import org.jspecify.annotations.Nullable;

/**
 * What one client has been sent of one object. It keeps no copy for each snapshot that could become the base. Instead
 * it keeps the id of the last snapshot that changed each field, and a delta holds the fields that changed after its
 * base.
 */
final class TrackedObject {
    private static final long NEVER = Long.MAX_VALUE;

    final long id;
    /** The object in the client's newest snapshot, or null if that lacks it. */
    @Nullable
    ObjectState sent;
    /** The object as it is, or null if it is gone or hidden. */
    @Nullable
    ObjectState wanted;

    private long firstAdded = NEVER;
    private long removed;
    private long positionChanged;
    private long rotationChanged;
    private long velocityChanged;
    private long waitingSince = NEVER;

    TrackedObject(long id) {
        this.id = id;
    }

    /**
     * Sets the state that the client should have. A removal takes effect in this snapshot. Any other change waits for
     * {@link #catchUp}.
     */
    void want(@Nullable ObjectState pose, long snapshot) {
        wanted = pose;
        if (sent != null && (pose == null || pose.generation() != sent.generation())) {
            sent = null;
            removed = snapshot;
        }
        waitingSince = staleFields() == 0 ? NEVER : Math.min(waitingSince, snapshot);
    }

    boolean isWaiting() {
        return waitingSince != NEVER;
    }

    /** The first snapshot that left out a change to this object. */
    long waitingSince() {
        return waitingSince;
    }

    /** The last snapshot that had the object as it really was. */
    long freshIn() {
        return isWaiting() && sent != null ? waitingSince - 1 : NEVER;
    }

    void catchUp(long snapshot) {
        int stale = staleFields();
        positionChanged = (stale & Quantised.POSITION) == 0 ? positionChanged : snapshot;
        rotationChanged = (stale & Quantised.ROTATION) == 0 ? rotationChanged : snapshot;
        velocityChanged = (stale & Quantised.VELOCITY) == 0 ? velocityChanged : snapshot;
        firstAdded = Math.min(firstAdded, snapshot);
        sent = wanted;
        waitingSince = NEVER;
    }

    /** The mask of what a delta from that snapshot must list, if the object is to stay as it was last sent. */
    int fieldsChangedAfter(long base) {
        if (sent == null) {
            return 0;
        }
        return (positionChanged > base ? Quantised.POSITION : 0)
                | (rotationChanged > base ? Quantised.ROTATION : 0)
                | (velocityChanged > base ? Quantised.VELOCITY : 0);
    }

    boolean wasRemovedAfter(long snapshot) {
        return sent == null && removed > snapshot;
    }

    boolean mustBeRemovedFrom(long base) {
        return wasRemovedAfter(base) && firstAdded <= base;
    }

    private int staleFields() {
        if (wanted == null) {
            return 0;
        }
        return sent == null ? Quantised.ALL : wanted.state().differences(sent.state());
    }
}
