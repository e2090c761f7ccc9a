package citadel.engine.room;

import citadel.engine.room.Registrar.Lookup;
import citadel.engine.scheduler.Strand;
import org.jspecify.annotations.Nullable;

/**
 * Takes a session to the room that it asks for, on whichever node that is. It has a strand of its own, on which no
 * game code runs. The session stays in hand while the registrar is asked, so the frames behind its join wait for the new room.
 */
final class JoinRouter {
    static final String NO_SUCH_ROOM = "no such room";

    private static final String UNREACHABLE = "the room's node does not answer; try again later";

    final Strand strand;

    private final Lobby lobby;
    private final Registrar registrar;
    private final RoomFactory founder;

    JoinRouter(Lobby lobby, RoomFactory founder) {
        this.lobby = lobby;
        this.registrar = lobby.registrar;
        this.founder = founder;
        strand = new Strand(lobby.lanes().regular(), lobby.meters.errors, nanos -> nanos);
    }

    /** From any thread that has the session in hand. */
    void begin(JoinAttempt attempt) {
        lobby.take(strand, attempt.session, () -> route(attempt));
    }

    private void route(JoinAttempt attempt) {
        String name = attempt.name();
        LocalRoom room = ownRoom(attempt.request);
        if (lobby.isClosed()) {
            lobby.refuse(attempt, Refusal.STOPPING, Lobby.SHUTTING_DOWN);
        } else if (room != null && (registrar.admits() || attempt.session.home() == room)) {
            // Without the lease the registrar is asked even so. It waits if the lease is about to return.
            applyTo(room, attempt);
        } else if (attempt.session.home() instanceof RemoteRoomProxy stay
                && attempt.request.equals(new JoinRequest.ById(stay.roomId()))
                && stay.mayBeRejoined()) {
            stay.rejoin();
        } else {
            lobby.await(
                    strand,
                    attempt.session,
                    name != null
                            ? registrar.findOrReserve(name)
                            : registrar.find(((JoinRequest.ById) attempt.request).roomId()),
                    lookup -> follow(attempt, lookup));
        }
    }

    /** From any thread that has the session in hand: tries again after a pause, while there is patience left. */
    void retry(JoinAttempt attempt) {
        attempt.cancelReservation();
        var unused = registrar
                .pause(attempt.retries++, lobby.nanoTime() - attempt.startNanos)
                .thenAccept(again -> lobby.take(strand, attempt.session, () -> {
                    if (again) {
                        route(attempt);
                    } else {
                        lobby.refuse(attempt, Refusal.NODE_UNREACHABLE, UNREACHABLE);
                    }
                }));
    }

    private @Nullable LocalRoom ownRoom(JoinRequest request) {
        if (request instanceof JoinRequest.ById byId) {
            return lobby.rooms.withId(byId.roomId());
        }
        LocalRoom room = lobby.rooms.named(((JoinRequest.ByName) request).name().text());
        return room == null || room.hasLostName() ? null : room;
    }

    private void follow(JoinAttempt attempt, Lookup lookup) {
        if (lookup instanceof Registrar.Reserved reserved) {
            attempt.reservation = reserved;
            lobby.take(lobby.queues.creations, attempt.session, () -> createUnlessOpen(attempt));
        } else if (lookup instanceof Registrar.Found found) {
            goTo(found, attempt);
        } else if (lookup instanceof Registrar.Unavailable unavailable) {
            lobby.refuse(attempt, Refusal.CUT_OFF, unavailable.reason());
        } else {
            lobby.refuse(attempt, Refusal.NO_SUCH_ROOM, NO_SUCH_ROOM);
        }
    }

    /** On the lobby's strand. Another client may have created the room while this one waited. */
    private void createUnlessOpen(JoinAttempt attempt) {
        if (ownRoom(attempt.request) == null) {
            founder.create(attempt);
        } else {
            attempt.cancelReservation();
            begin(attempt);
        }
    }

    private void goTo(Registrar.Found found, JoinAttempt attempt) {
        LocalRoom room = lobby.rooms.withId(found.roomId());
        if (lobby.isClosed()) {
            lobby.refuse(attempt, Refusal.STOPPING, Lobby.SHUTTING_DOWN);
        } else if (attempt.session.home() instanceof RemoteRoomProxy stay && stay.roomId() == found.roomId()) {
            if (stay.mayBeRejoined()) {
                stay.rejoin();
            } else {
                retry(attempt);
            }
        } else if (!found.node().isThisOne()) {
            lobby.beginStay(attempt, found.roomId()).apply(found.node(), null, null);
        } else if (room != null && (attempt.name() == null || !room.hasLostName())) {
            applyTo(room, attempt);
        } else {
            // It is about to open, or the registrar has yet to hear of its end.
            retry(attempt);
        }
    }

    private static void applyTo(LocalRoom room, JoinAttempt attempt) {
        room.take(attempt.session, () -> room.apply(attempt.session, attempt.request));
    }
}
