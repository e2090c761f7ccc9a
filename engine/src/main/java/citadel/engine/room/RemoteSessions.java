package citadel.engine.room;

import static java.util.Objects.requireNonNull;

import citadel.api.RoomSpec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Takes other nodes' sessions to this node's rooms. For the router's strand. */
final class RemoteSessions {
    private record Seat(long roomId, long participantId) {}

    private final Lobby lobby;
    private final RoomFactory founder;
    private final Map<Seat, RemoteSession> bySeat = new ConcurrentHashMap<>();

    RemoteSessions(Lobby lobby, RoomFactory founder) {
        this.lobby = lobby;
        this.founder = founder;
    }

    void begin(RemoteSession visit) {
        RemoteJoinRequest application = visit.application;
        Seat seat = new Seat(application.roomId(), application.participantId());
        RemoteSession earlier = bySeat.get(seat);
        if (earlier != null && !earlier.over.isDone()) {
            // Its node saw the link break before this one did. A room must never have one participant twice.
            earlier.cutOff();
            visit.lookElsewhere(visit.request);
            return;
        }
        bySeat.put(seat, visit);
        var unused = visit.over.thenRunAsync(
                () -> {
                    bySeat.remove(seat, visit);
                    lobby.takeStock();
                },
                lobby.strand::post);
        LocalRoom room = lobby.rooms.withId(application.roomId());
        if (application.spec() != null) {
            RoomSpec spec = application.spec();
            lobby.take(visit.visitor, () -> founder.createFor(visit, requireNonNull(application.name()), spec));
        } else if (room != null) {
            room.take(visit.visitor, () -> room.apply(visit.visitor, visit.request));
        } else {
            visit.lookElsewhere(visit.request);
        }
    }

    /** From any thread. */
    int size() {
        return bySeat.size();
    }
}
