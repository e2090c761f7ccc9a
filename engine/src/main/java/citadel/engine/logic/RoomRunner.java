package citadel.engine.logic;

import citadel.api.ArgumentException;
import citadel.api.Departure;
import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.engine.logic.GameFault.Site;
import citadel.engine.maps.LoadedMap;
import citadel.engine.session.RoomServices;
import citadel.engine.session.Session;
import citadel.engine.wire.Frames;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the logic of one room. Its public hooks are those of {@link RoomLogic}, and do not throw what the game throws. */
public final class RoomRunner extends LogicRunner implements Room {
    private static final int FAULTS_KEPT = 8;
    private static final String ENDED = "the room has ended";
    private static final RoomLogic NO_LOGIC = new RoomLogic() {};

    /** Which room this is. {@code onClose} ends it soon, and is run on any thread when its logic asks for that. */
    public record Identity(long id, String name, RoomSpec spec, Runnable onClose) {}

    private final Identity identity;
    private final FaultLog.Recent recentFaults = new FaultLog.Recent(FAULTS_KEPT);
    private final AtomicBoolean closing = new AtomicBoolean();
    private volatile @Nullable String closeReason;
    private volatile RoomSpec spec;
    private RoomLogic logic = NO_LOGIC;

    RoomRunner(
            GameHost host,
            RoomServices services,
            @Nullable LoadedMap map,
            LongSupplier nanoClock,
            long deadlineNanos,
            Identity identity) {
        super(host, services, map, nanoClock, deadlineNanos);
        this.identity = identity;
        spec = identity.spec();
    }

    /**
     * Makes a room's world and its logic, on the room's thread.
     *
     * @throws GameException with a message for the room's creator
     */
    public static RoomRunner open(GameHost host, RoomServices services, Identity identity) throws GameException {
        LoadedMap map = host.mapForRoom(identity.spec().map());
        RoomRunner room = new RoomRunner(
                host, services, map, host::nanoTime, host.settings.deadline().toNanos(), identity);
        try {
            room.setLogic(room.hooks.make("openRoom", "game logic failed to start", () -> host.game.openRoom(room)));
        } finally {
            if (room.logic == NO_LOGIC) {
                var unused = room.dispose();
            }
        }
        return room;
    }

    @Override
    public long id() {
        return identity.id();
    }

    @Override
    public String name() {
        return identity.name();
    }

    @Override
    public RoomSpec spec() {
        return spec;
    }

    @Override
    public void setSpec(RoomSpec changed) {
        services.checkThread();
        // A spec that was made from this room's has the same data, which is too large to compare on every tick.
        @SuppressWarnings("ReferenceEquality")
        boolean hasSameData = changed.data() == spec.data() || changed.data().equals(spec.data());
        if (!hasSameData
                || !changed.map().equals(spec.map())
                || !changed.mode().equals(spec.mode())
                || !changed.reserved().equals(spec.reserved())
                || !changed.reserveTime().equals(spec.reserveTime())
                || changed.reservedOnly() != spec.reservedOnly()) {
            throw new ArgumentException(
                    "spec", "only open, listed, maxPlayers and metadata can change in a running room");
        }
        spec = changed;
        services.onSpecChanged();
    }

    @Override
    public void close(String reason) {
        String shortened = Departure.shorten(reason);
        if (!closing.getAndSet(true)) {
            closeReason = shortened;
            identity.onClose().run();
        }
    }

    @Override
    public @Nullable String closeReason() {
        return closeReason;
    }

    @Override
    public boolean isClosing() {
        return closing.get();
    }

    @Override
    public boolean kick(Player player, String reason) {
        services.checkThread();
        return services.remove(player, new Departure(Departure.Cause.KICKED, reason));
    }

    /** This room's latest faults, newest first. */
    public List<GameFault> recentFaults() {
        return recentFaults.newestFirst();
    }

    public void onCreate() {
        tasks.start();
        hooks.run("onCreate", logic::onCreate);
    }

    /** The result is as that of {@link #onRpc}. */
    public CompletableFuture<Boolean> allowJoin(Player player) {
        return hooks.askGuard(Question.JOIN, player, () -> logic.allowJoinAsync(player));
    }

    public void onStart() {
        hooks.run("onStart", logic::onStart);
    }

    public void onJoin(Player player) {
        hooks.run("onJoin", () -> logic.onJoin(player));
    }

    /** Runs the leave hook for a member that has just been removed, and takes it out of the world. */
    public void depart(Session member, Departure departure, boolean roomHasEnded) {
        if (!roomHasEnded) {
            member.orders.onLeftRoom();
            hooks.run("onLeave", () -> logic.onLeave(member, departure));
        }
        replication().departed(member);
        if (!roomHasEnded && departure.cause() == Departure.Cause.KICKED) {
            member.send(Frames.notice(Frames.Notice.KICKED, departure.reason()), true);
            member.send(Frames.left(id()), true);
            answers.abandon(member, LEFT);
        }
    }

    public void onEnd(RoomLogic.EndReason reason) {
        hooks.run("onEnd", () -> logic.onEnd(reason));
    }

    /**
     * Closes the logic once its {@linkplain #track work} is done, after which nothing of it runs. Call {@link
     * #tickAfterEnd} on each tick until the result completes.
     */
    public CompletableFuture<Void> dispose() {
        closing.set(true);
        answers.abandonAll(ENDED);
        return work.finish().thenRun(() -> {
            answers.abandonSpared(ENDED);
            hooks.run("close", logic::close);
        });
    }

    void setLogic(RoomLogic logic) {
        this.logic = logic;
        noteHooks();
    }

    @Override
    RoomLogic logic() {
        return logic;
    }

    @Override
    void report(Fault fault) {
        recentFaults.add(Site.ROOM, id(), host.secrets.hide(fault));
        host.record(Site.ROOM, id(), fault);
    }

    @Override
    void reportFailureToMake(Fault fault) {
        host.reportFailedStart(this, fault);
    }
}
