package citadel.engine.room;

import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomSpec;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.session.SessionQuota;
import citadel.engine.settings.EngineSettings;
import citadel.engine.settings.Subnet;
import citadel.spatial.rate.TokenBucket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides whether a room may be created, and creates rooms on this node. Use it only on the lobby's strand. */
public final class RoomFactory {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    /** Overflow rule: the address that was seen longest ago is forgotten. */
    private static final int MAX_ADDRESSES = 10_000;

    private final RoomManager manager;
    private final EngineSettings settings;
    /** A client cannot reset this rate by connecting again. The map is in order of access. */
    private final Map<Subnet, TokenBucket> creationsByAddress = new LinkedHashMap<>(16, 0.75f, true);

    /** The ids of the rooms that game logic has created and no player has entered yet. */
    private final Set<Long> unentered = ConcurrentHashMap.newKeySet();

    private int reservedSlots;

    RoomFactory(RoomManager manager, EngineSettings settings) {
        this.manager = manager;
        this.settings = settings;
    }

    /**
     * Takes the held session, charges its quotas, and asks the game what the room should be like. The game may take its
     * time, so the name may be taken and the server may be full when the room is approved.
     *
     * @param mayBeElsewhere whether another node could take the room if this one has no space
     * @param freeName runs before a refused session is passed on, and before a wait for the game, so that one client's
     *     wait keeps no other from the name
     * @param onApproved gets the held session, on the lobby's strand, unless the join is refused
     */
    public void approve(
            Session creator,
            JoinRequest.ByName request,
            boolean mayBeElsewhere,
            Runnable freeName,
            Consumer<RoomSpec> onApproved) {
        JoinRefusal refusal = checkQuotas(creator, mayBeElsewhere);
        if (refusal != null) {
            freeName.run();
            manager.refuse(creator, request, refusal);
            return;
        }
        manager.lobby().configureRoom(creator, request, freeName, (spec, failure) -> {
            JoinRefusal noSeat = failure == null ? Seats.refusalOfCreator(spec, creator) : null;
            if (failure == null && noSeat == null) {
                onApproved.accept(spec);
                return;
            }
            freeName.run();
            if (failure == null) {
                manager.refuse(creator, request, Objects.requireNonNull(noSeat));
            } else if (manager.shutdown().isStopping()) {
                manager.refuse(creator, request, JoinRefusal.STOPPING);
            } else {
                manager.refuse(creator, request, JoinRefusal.ROOM_FAILED, String.valueOf(failure.getMessage()));
            }
        });
    }

    /** Creates a room, which counts against its creator's quota, and passes the creator to it. */
    public void open(long id, RoomSpec spec, RoomLease lease, Session creator, JoinRequest.ByName request) {
        LocalRoom room = new LocalRoom(manager, id, request.name(), spec, lease, creator.quota);
        manager.registry().add(room);
        creator.quota.openRooms++;
        room.postStep(creator, () -> room.open(creator, request));
        lease.open();
    }

    /**
     * Throws unless this node can take the room now. Rooms that game logic has created and nobody has entered may take half
     * of the node's rooms, so that a script that runs away leaves clients the other half.
     *
     * @throws RoomException with {@code NO_SPACE}
     */
    public void checkSpace(NewRoom room) {
        if (!hasSpace()) {
            throw new RoomException(
                    Reason.NO_SPACE, manager.shutdown().refusesNewRooms() ? JoinRefusal.STOPPING.text : null);
        }
        if (room.generation() > 0 && unentered.size() >= (settings.limits().rooms() + 1) / 2) {
            throw new RoomException(Reason.NO_SPACE, "too many of the rooms that the game has created are still empty");
        }
    }

    /**
     * Creates a room that has no creator. Call {@link #checkSpace} first. The result is that of {@link RoomCalls#create}.
     *
     * @param claim gives the room its name
     */
    public CompletableFuture<Long> openEmpty(long id, NewRoom wanted, CompletableFuture<? extends RoomLease> claim) {
        reserveSlot();
        if (wanted.generation() > 0) {
            unentered.add(id);
        }
        Executor lobby = claim.isDone() ? Runnable::run : manager.lobby()::post;
        return claim.handle((lease, failure) -> Optional.<RoomLease>ofNullable(lease))
                .thenComposeAsync(lease -> onClaimed(id, wanted, lease.orElse(null)), lobby);
    }

    private CompletableFuture<Long> onClaimed(long id, NewRoom wanted, @Nullable RoomLease lease) {
        releaseSlot();
        if (lease == null || manager.shutdown().isStopping()) {
            unentered.remove(id);
            manager.shutdown().update();
            if (lease == null) {
                throw new RoomException(Reason.UNREACHABLE, "the cluster did not keep the room's name");
            }
            lease.release();
            throw new RoomException(Reason.NO_SPACE, JoinRefusal.STOPPING.text);
        }
        LocalRoom room = new LocalRoom(manager, id, wanted.name(), wanted.spec(), lease, new SessionQuota());
        manager.registry().add(room);
        CompletableFuture<Long> opened = new CompletableFuture<>();
        room.post(() -> room.openEmpty(wanted, opened));
        lease.open();
        return opened;
    }

    /** May be called from any thread. */
    void onFirstEntry(LocalRoom room) {
        unentered.remove(room.id);
    }

    /** Whether this node can take one more room now. */
    public boolean hasSpace() {
        return !manager.shutdown().refusesNewRooms()
                && usedSlots() < settings.limits().rooms();
    }

    /** Counts a room that is about to be opened, while a cluster registers its name. Check {@link #hasSpace} first. */
    public void reserveSlot() {
        reservedSlots++;
    }

    public void releaseSlot() {
        reservedSlots--;
    }

    int usedSlots() {
        return manager.roomCount() + reservedSlots;
    }

    /** Frees what a closed room counted against. It keeps its slot, and so holds up a drain, until it is disposed of. */
    void remove(LocalRoom room, SessionQuota creatorsQuota, CompletableFuture<Void> disposed) {
        manager.registry().remove(room);
        unentered.remove(room.id);
        creatorsQuota.openRooms--;
        reserveSlot();
        Executor lobby = disposed.isDone() ? Runnable::run : manager.lobby()::post;
        var unused = disposed.whenCompleteAsync(
                (none, failure) -> {
                    manager.registry().stopTicking(room);
                    releaseSlot();
                    manager.shutdown().update();
                },
                lobby);
    }

    /** Why this node has no {@linkplain #hasSpace space}. */
    JoinRefusal lackOfSpace() {
        return manager.shutdown().refusesNewRooms() ? JoinRefusal.STOPPING : JoinRefusal.TOO_MANY_ROOMS;
    }

    private @Nullable JoinRefusal checkQuotas(Session creator, boolean mayBeElsewhere) {
        if (manager.shutdown().isStopping() || (!hasSpace() && !mayBeElsewhere)) {
            return lackOfSpace();
        } else if (creator.quota.openRooms >= settings.limits().roomsPerConnection()) {
            return JoinRefusal.ROOMS_PER_CONNECTION;
        } else if (!creator.quota.take("create", settings.rooms().roomsPerMinute(), MINUTE, manager.nanoTime())) {
            return JoinRefusal.ROOMS_PER_MINUTE;
        } else if (!chargeAddress(creator.address())) {
            return JoinRefusal.ROOMS_PER_MINUTE_PER_ADDRESS;
        }
        return null;
    }

    private boolean chargeAddress(@Nullable Subnet address) {
        if (address == null) {
            return true;
        }
        TokenBucket rate = creationsByAddress.computeIfAbsent(
                address,
                unseen ->
                        TokenBucket.perPeriod(settings.rooms().roomsPerMinutePerAddress(), MINUTE, manager.nanoTime()));
        if (creationsByAddress.size() > MAX_ADDRESSES) {
            creationsByAddress.remove(creationsByAddress.keySet().iterator().next());
        }
        return rate.take(1, manager.nanoTime());
    }
}
