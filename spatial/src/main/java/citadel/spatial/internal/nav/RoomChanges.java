package citadel.spatial.internal.nav;

import citadel.map.OffMeshLink;
import citadel.spatial.collision.Obstacle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The obstacles and links of one room. Each of its navigators catches up with them at its next query, so many changes
 * in one tick are applied together, and an agent size that nobody asks about costs nothing. For that room's thread.
 */
public final class RoomChanges {
    /** The memory for one obstacle or link, including its solid. */
    private static final long CHANGE_BYTES = 600;

    /** What has happened to an obstacle or a link since a reader last looked. */
    public enum Change {
        ADDED,
        MOVED,
        REMOVED
    }

    final Map<Long, Obstacle> obstacles = new LinkedHashMap<>();
    final Map<Long, OffMeshLink> links = new LinkedHashMap<>();
    private final List<Map<Long, Change>> backlogs = new ArrayList<>();
    private final List<LongSupplier> readerBytes = new ArrayList<>();
    private long lastId;

    /** Returns an id above 0, which no other obstacle or link ever has. */
    public long add(Obstacle obstacle) {
        obstacles.put(++lastId, obstacle);
        note(lastId, Change.ADDED);
        return lastId;
    }

    public long add(OffMeshLink link) {
        links.put(++lastId, link);
        note(lastId, Change.ADDED);
        return lastId;
    }

    /** Gives an obstacle another pose. Readers are not told until {@link #noteMove}. */
    void setPose(long id, Obstacle pose) {
        obstacles.put(id, pose);
    }

    void noteMove(long id) {
        note(id, Change.MOVED);
    }

    public boolean removeObstacle(long id) {
        return remove(obstacles, id);
    }

    public boolean removeLink(long id) {
        return remove(links, id);
    }

    /** A live view, by id, oldest first. */
    public Map<Long, Obstacle> obstacles() {
        return Collections.unmodifiableMap(obstacles);
    }

    /** A live view, by id, oldest first. */
    public Map<Long, OffMeshLink> links() {
        return Collections.unmodifiableMap(links);
    }

    /** An estimate of the memory for the changes, including what the navigators have built from them. */
    public long heapBytes() {
        return CHANGE_BYTES * (obstacles.size() + links.size())
                + readerBytes.stream().mapToLong(LongSupplier::getAsLong).sum();
    }

    /**
     * Registers a reader, and returns its pending changes by id: those since it last cleared the map, oldest first.
     *
     * @param heapBytes gives the memory that the reader holds because of the changes
     */
    public Map<Long, Change> newBacklog(LongSupplier heapBytes) {
        readerBytes.add(heapBytes);
        Map<Long, Change> backlog = new LinkedHashMap<>();
        obstacles.keySet().forEach(id -> backlog.put(id, Change.ADDED));
        links.keySet().forEach(id -> backlog.put(id, Change.ADDED));
        backlogs.add(backlog);
        return backlog;
    }

    private boolean remove(Map<Long, ?> from, long id) {
        boolean found = from.remove(id) != null;
        if (found) {
            note(id, Change.REMOVED);
        }
        return found;
    }

    /** An id that is added and removed again before a reader looks drops out of that reader's backlog. */
    private void note(long id, Change change) {
        for (Map<Long, Change> backlog : backlogs) {
            if (backlog.get(id) != Change.ADDED) {
                backlog.put(id, change);
            } else if (change == Change.REMOVED) {
                backlog.remove(id);
            }
        }
    }
}
