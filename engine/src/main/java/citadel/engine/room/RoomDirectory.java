package citadel.engine.room;

import citadel.api.RpcReply;
import citadel.engine.scheduler.Strand;
import citadel.engine.wire.Frames;
import citadel.spatial.rate.TokenBucket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The open rooms, as each last described itself. Safe on any thread. Clients' requests are answered on a strand of its
 * own, so that any number of them takes one room's share of the processor and holds up neither the lobby nor a room.
 */
final class RoomDirectory {
    static final String METHOD = "citadel.rooms";

    private static final int REQUESTS_PER_PERIOD = 50;
    private static final Duration PERIOD = Duration.ofSeconds(5);

    private final NavigableMap<Long, RoomInfo> roomsById = new ConcurrentSkipListMap<>();
    private final Strand strand;
    private final RoomMeters meters;
    private final LongSupplier nanoClock;
    private volatile @Nullable SharedDirectory shared;

    RoomDirectory(Executor lane, RoomMeters meters, LongSupplier nanoClock) {
        this.strand = new Strand(lane, meters.errors, nanos -> nanos);
        this.meters = meters;
        this.nanoClock = nanoClock;
    }

    /** Call it before any room opens. */
    void share(SharedDirectory cluster) {
        shared = cluster;
    }

    void put(RoomInfo room) {
        SharedDirectory cluster = shared;
        if (!room.equals(roomsById.put(room.id(), room)) && cluster != null) {
            cluster.put(room);
        }
    }

    void remove(long roomId) {
        SharedDirectory cluster = shared;
        if (roomsById.remove(roomId) != null && cluster != null) {
            cluster.remove(roomId);
        }
    }

    @Nullable
    RoomInfo find(long roomId) {
        return roomsById.get(roomId);
    }

    List<RoomInfo> snapshot() {
        return List.copyOf(roomsById.values());
    }

    /** Takes a session that the caller has in hand, answers it, and sends it home. */
    void answer(Session session, long requestId, ByteBuffer payload) {
        strand.post(() -> {
            try {
                session.send(Frames.rpcReply(requestId, reply(session, payload)), true);
            } finally {
                session.home().resume(session);
            }
        });
    }

    private RpcReply reply(Session session, ByteBuffer payload) {
        if (session.listings == null) {
            session.listings = TokenBucket.perPeriod(REQUESTS_PER_PERIOD, PERIOD, nanoClock.getAsLong());
        }
        if (!session.listings.take(1, nanoClock.getAsLong())) {
            meters.count(Refusal.ROOM_LIST_RATE);
            return RpcReply.error("you list rooms too fast; try again later");
        }
        if (payload.remaining() > RoomQuery.MAX_REQUEST_BYTES) {
            return RpcReply.error("the request is longer than " + RoomQuery.MAX_REQUEST_BYTES + " bytes");
        }
        SharedDirectory cluster = shared;
        try {
            return RpcReply.of(RoomQuery.parse(Frames.read(payload, payload.remaining()))
                    .page(cluster == null ? roomsById : cluster.roomsById()));
        } catch (RoomQuery.Invalid e) {
            return RpcReply.error(String.valueOf(e.getMessage()));
        }
    }
}
