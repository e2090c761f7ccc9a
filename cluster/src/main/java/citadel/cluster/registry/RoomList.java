package citadel.cluster.registry;

import citadel.cluster.redis.ChangeFeed;
import citadel.cluster.redis.FeedPoller;
import citadel.cluster.redis.Redis;
import citadel.cluster.redis.RedisFailure;
import citadel.engine.room.RoomInfo;
import citadel.engine.room.SharedDirectory;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The listed rooms of all nodes. A private room is never published. Each call to Redis sends the difference between
 * this node's rooms and what Redis last had of them, which also repairs a lost reply, an expired lease or an empty
 * Redis. The public methods are thread-safe, and the private ones run on the poller's thread.
 */
public final class RoomList implements SharedDirectory, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RoomList.class);
    /** Nodes of two releases share the list during an upgrade. */
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final int CALLS_PER_LEASE = 24;
    private static final long MAX_PAUSE_MILLIS = 250;
    private static final int BATCH_ROOMS = 1000;

    /** A room whose metadata alone has changed is published at most this often, so that a change on every tick is cheap. */
    private static final long METADATA_PAUSE_NANOS = 1_000_000_000;

    /** @param owner the process that has the room */
    record Entry(long owner, RoomInfo room) {}

    private final long owner = new SecureRandom().nextLong();
    private final ChangeFeed feed;
    private final FeedPoller poller = new FeedPoller("room list");
    private final NavigableMap<Long, RoomInfo> roomsById = new ConcurrentSkipListMap<>();
    private final Map<Long, RoomInfo> own = new ConcurrentHashMap<>();

    private final Set<Long> others = new HashSet<>();
    private final Map<Long, RoomInfo> published = new HashMap<>();

    /** When each room was last sent, for those that were sent within {@link #METADATA_PAUSE_NANOS}. */
    private final Map<Long, Long> sentNanos = new HashMap<>();
    /** Other nodes' rooms that a new Redis lacks. They stay listed until their nodes have had time to publish again. */
    private final Set<Long> unconfirmed = new HashSet<>();

    private RoomList(Redis redis) throws RedisFailure {
        feed = new ChangeFeed(redis, RoomList.class, "listing", List.of("owners", "owned"), ChangeFeed.TOMBSTONES);
    }

    /** Returns with the other nodes' rooms loaded. */
    public static RoomList start(Redis redis) throws RedisFailure {
        RoomList list = new RoomList(redis);
        try {
            do {
                list.step();
            } while (!list.feed.isCaughtUp());
        } catch (RedisFailure e) {
            throw redis.unusable(e);
        }
        long pause = Math.min(MAX_PAUSE_MILLIS, redis.settings().lease().toMillis() / CALLS_PER_LEASE);
        list.poller.start(Duration.ofMillis(pause), list::step);
        return list;
    }

    @Override
    public void put(RoomInfo room) {
        if (room.listed()) {
            own.put(room.id(), room);
            roomsById.put(room.id(), room);
        } else {
            remove(room.id());
        }
    }

    @Override
    public void remove(long roomId) {
        own.remove(roomId);
        roomsById.remove(roomId);
    }

    @Override
    public NavigableMap<Long, RoomInfo> roomsById() {
        return Collections.unmodifiableNavigableMap(roomsById);
    }

    @Override
    public void close() {
        poller.stop();
        try {
            feed.call(List.of(owner, "leave"));
        } catch (RedisFailure e) {
            LOG.debug("this node's rooms stay in the list for a lease: {}", e.getMessage());
        }
    }

    private boolean step() throws RedisFailure {
        List<Object> arguments = new ArrayList<>(List.of(owner, "stay"));
        try {
            if (feed.isCaughtUp()) {
                addDifferences(arguments);
            }
            boolean isWhole = feed.call(arguments).number(0) == 1;
            if (feed.isCaughtUp()) {
                apply(feed.take(), isWhole);
            }
        } catch (RedisFailure e) {
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return !feed.isCaughtUp() || arguments.size() > 2 * BATCH_ROOMS;
    }

    private void addDifferences(List<Object> arguments) throws IOException {
        for (long id : published.keySet()) {
            if (!own.containsKey(id) && arguments.size() <= 2 * BATCH_ROOMS) {
                arguments.addAll(List.of(id, ""));
            }
        }
        long now = System.nanoTime();
        sentNanos.values().removeIf(sent -> now - sent >= METADATA_PAUSE_NANOS);
        for (RoomInfo room : own.values()) {
            RoomInfo old = published.get(room.id());
            boolean isDue = !room.equals(old)
                    && !(old != null && room.differsOnlyInMetadata(old) && sentNanos.containsKey(room.id()));
            if (isDue && arguments.size() <= 2 * BATCH_ROOMS) {
                sentNanos.put(room.id(), now);
                arguments.addAll(List.of(room.id(), JSON.writeValueAsBytes(new Entry(owner, room))));
            }
        }
    }

    private void apply(ChangeFeed.Changes changes, boolean isWhole) throws IOException {
        if (changes.whole()) {
            published.clear();
            unconfirmed.addAll(others);
        }
        for (Map.Entry<String, byte[]> change : changes.values().entrySet()) {
            long id = Long.parseLong(change.getKey());
            unconfirmed.remove(id);
            Entry entry = change.getValue().length == 0 ? null : JSON.readValue(change.getValue(), Entry.class);
            if (entry == null) {
                published.remove(id);
                forgetOthers(id);
            } else if (entry.owner() == owner) {
                published.put(id, entry.room());
            } else {
                others.add(id);
                roomsById.put(id, entry.room());
            }
        }
        if (isWhole) {
            unconfirmed.forEach(this::forgetOthers);
            unconfirmed.clear();
        }
    }

    private void forgetOthers(long roomId) {
        if (others.remove(roomId)) {
            roomsById.remove(roomId);
        }
    }
}
