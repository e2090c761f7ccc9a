package citadel.engine.room;

import static java.util.Objects.requireNonNull;

import citadel.api.GameException;
import citadel.api.RoomSpec;
import citadel.engine.logic.GameHost;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.LimitSettings;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Creates rooms, within the quotas: this node's clients' rooms anywhere, and anyone's here. For the lobby's strand. */
final class RoomFactory {
    private static final String TOO_FAST = "you create rooms too fast; try again later";
    private static final String TOO_MANY = "server has too many rooms; join one or try again later";
    private static final String NO_NODE = "no node that has the map takes new rooms now; try again later";

    private final Lobby lobby;
    private final GameHost game;
    private final Registrar registrar;
    private final LimitSettings limits;
    private final int roomsPerMinute;
    private final AddressRates creationsByAddress;
    /** The rooms whose names are being adopted. */
    private int opening;

    RoomFactory(Lobby lobby, GameHost game, EngineSettings settings) {
        this.lobby = lobby;
        this.game = game;
        registrar = lobby.registrar;
        limits = settings.limits();
        roomsPerMinute = settings.rooms().roomsPerMinute();
        creationsByAddress = new AddressRates(settings.rooms().roomsPerMinutePerAddress());
    }

    /** For an attempt that has reserved its name. */
    void create(JoinAttempt attempt) {
        try {
            if (attempt.spec != null || (isWithinQuotas(attempt) && configure(attempt))) {
                place(attempt, requireNonNull(attempt.spec), requireNonNull(attempt.session.quota));
            }
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            attempt.cancelReservation();
            throw e;
        }
    }

    /** For a visitor whose own node has reserved the name and keeps the quota. */
    void createFor(RemoteSession visit, String name, RoomSpec spec) {
        Session creator = visit.visitor;
        open(creator, name, visit.application.roomId(), spec, room -> {
            if (room == null) {
                visit.lookElsewhere(visit.request);
            } else {
                room.take(creator, () -> room.open(game, creator, visit.request));
            }
        });
    }

    boolean isOpeningAny() {
        return opening > 0;
    }

    private boolean canHost() {
        return !isStopping() && lobby.rooms.size() + opening < limits.rooms();
    }

    private boolean isStopping() {
        return lobby.isDraining() || lobby.isClosed();
    }

    private boolean isWithinQuotas(JoinAttempt attempt) {
        Session creator = attempt.session;
        if (creator.quota == null) {
            creator.quota = new RoomQuota(roomsPerMinute, lobby.nanoTime());
        }
        RoomQuota quota = creator.quota;
        if (lobby.isClosed() || (!canHost() && !registrar.hasOthers())) {
            refuseForWantOfNode(attempt);
        } else if (quota.openRooms >= limits.roomsPerConnection()) {
            refuse(attempt, Refusal.ROOMS_PER_CONNECTION, "too many of the rooms you created are still open");
        } else if (!quota.creations.take(1, lobby.nanoTime())) {
            refuse(attempt, Refusal.ROOMS_PER_MINUTE, TOO_FAST);
        } else if (!creationsByAddress.take(creator.address(), lobby.nanoTime())) {
            refuse(attempt, Refusal.ROOMS_PER_MINUTE_PER_ADDRESS, TOO_FAST);
        } else {
            return true;
        }
        return false;
    }

    private boolean configure(JoinAttempt attempt) {
        RoomSpec spec;
        try {
            spec = lobby.configureRoom(attempt.session, ((JoinRequest.ByName) attempt.request).name());
        } catch (GameException e) {
            refuse(attempt, Refusal.ROOM_FAILED, String.valueOf(e.getMessage()));
            return false;
        }
        if (!spec.open()) {
            refuse(attempt, Refusal.JOIN_REFUSED, "room is closed");
            return false;
        }
        attempt.spec = spec;
        return true;
    }

    private void place(JoinAttempt attempt, RoomSpec spec, RoomQuota quota) {
        Session creator = attempt.session;
        String name = requireNonNull(attempt.name());
        long id = registrar.roomIdFor(requireNonNull(attempt.reservation));
        // Asked first, since a dead node can be forgotten between the two questions.
        boolean worthWaiting = registrar.anotherMayHost(spec.map());
        Registrar.Node node = registrar.place(name, spec.map(), attempt.shunned);
        if (node == null && worthWaiting) {
            attempt.shunned.clear();
            lobby.router.retry(attempt);
            return;
        }
        if (node == null || lobby.isClosed()) {
            refuseForWantOfNode(attempt);
            return;
        }
        // If this node takes the room, there is no further try.
        attempt.shunned.add(node);
        if (!node.isThisOne()) {
            quota.openRooms++;
            lobby.beginStay(attempt, id).apply(node, spec, quota);
        } else if (!canHost()) {
            place(attempt, spec, quota);
        } else {
            open(creator, name, id, spec, room -> {
                if (room == null) {
                    attempt.shunned.remove(node);
                    lobby.router.retry(attempt);
                } else {
                    quota.openRooms++;
                    room.creatorsQuota = quota;
                    room.take(creator, () -> room.open(game, creator, attempt.request));
                }
            });
        }
    }

    /** Goes on with the room, or with null if this node cannot have it. */
    private void open(Session creator, String name, long id, RoomSpec spec, Consumer<@Nullable LocalRoom> then) {
        if (!canHost()) {
            then.accept(null);
            return;
        }
        opening++;
        lobby.await(lobby.strand, creator, registrar.adopt(name, id), title -> {
            opening--;
            LocalRoom room = null;
            if (title != null && lobby.isClosed()) {
                title.release();
            } else if (title != null) {
                room = new LocalRoom(lobby, id, name, spec, title, lobby.rooms.emptiestShift());
                lobby.rooms.add(room);
            }
            then.accept(room);
            if (room != null) {
                requireNonNull(title).publish();
            }
            lobby.takeStock();
        });
    }

    private void refuseForWantOfNode(JoinAttempt attempt) {
        if (isStopping()) {
            refuse(attempt, Refusal.STOPPING, Lobby.SHUTTING_DOWN);
        } else {
            refuse(attempt, Refusal.ROOMS, attempt.spec == null ? TOO_MANY : NO_NODE);
        }
    }

    private void refuse(JoinAttempt attempt, Refusal refusal, String reason) {
        attempt.cancelReservation();
        lobby.refuse(attempt, refusal, reason);
    }
}
