package citadel.spatial.internal.nav;

import citadel.map.OffMeshLink;
import citadel.spatial.collision.Obstacle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The obstacles and links of one room. Each of its navigators catches up with them at its next query, so many changes
 * in one tick are applied together, and an agent size that nobody asks about costs nothing. For that room's thread.
 */
public final class RoomChanges {
    /** The memory for one obstacle or link, including its solid. */
    private static final long CHANGE_BYTES = 600;

    final Map<Long, Obstacle> obstacles = new LinkedHashMap<>();
    final Map<Long, OffMeshLink> links = new LinkedHashMap<>();
    private final List<Set<Long>> backlogs = new ArrayList<>();
    private final List<LongSupplier> readerBytes = new ArrayList<>();
    private long lastId;

    /** Returns an id above 0, which no other obstacle or link ever has. */
    public long add(Obstacle obstacle) {
        obstacles.put(++lastId, obstacle);
        note(lastId);
        return lastId;
    }

    public long add(OffMeshLink link) {
        links.put(++lastId, link);
        note(lastId);
        return lastId;
    }

    /** Gives an obstacle another pose. */
    public void move(long id, Obstacle pose) {
        obstacles.put(id, pose);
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
     * Registers a reader, and returns its set of pending ids: those added or removed since it last cleared the set,
     * oldest first.
     *
     * @param heapBytes gives the memory that the reader holds because of the changes
     */
    public Set<Long> newBacklog(LongSupplier heapBytes) {
        readerBytes.add(heapBytes);
        Set<Long> backlog = new LinkedHashSet<>(obstacles.keySet());
        backlog.addAll(links.keySet());
        backlogs.add(backlog);
        return backlog;
    }

    private boolean remove(Map<Long, ?> from, long id) {
        boolean found = from.remove(id) != null;
        if (found) {
            note(id);
        }
        return found;
    }

    /** An id that is added and removed again before a reader looks drops out of that reader's backlog. */
    private void note(long id) {
        for (Set<Long> backlog : backlogs) {
            if (!backlog.remove(id)) {
                backlog.add(id);
            }
        }
    }
}
