package citadel.engine.logic;

import citadel.api.Database;
import citadel.api.Http;
import citadel.api.Logic;
import citadel.api.Message;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.api.RpcReply;
import citadel.api.Scope;
import citadel.api.Store;
import citadel.api.Timer;
import citadel.api.World;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import citadel.engine.db.ScopeDatabase;
import citadel.engine.maps.LoadedMap;
import citadel.engine.session.RoomServices;
import citadel.engine.session.Session;
import citadel.engine.sim.Simulation;
import citadel.engine.sync.Replication;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a room, or the lobby, and its game logic. To the logic it is the {@link Scope}. For the room it calls
 * the logic's hooks, through a {@link HookSupervisor}. For the room's thread.
 */
public abstract class LogicRunner implements Scope {
    static final String LEFT = "you have left the room";

    public final PlayerActions players = new PlayerActions(this);

    final GameHost host;
    final RoomServices services;
    final Timers timers;
    final TaskQueue tasks;
    final TrackedWork work;
    final HookSupervisor hooks;
    final PendingAnswers answers = new PendingAnswers(this);

    private final Simulation simulation;
    private final long deadlineNanos;
    private final long tickNanos;
    private @Nullable ScriptLogic script;
    private boolean intercepts;
    private @Nullable Http http;
    private @Nullable ScopeDatabase database;

    /** Made at its first use, which most rooms never have. */
    @Nullable
    OutgoingCalls outgoing;

    /** @param deadlineNanos how long one hook, or one round of timers or events, may hold the thread */
    LogicRunner(
            GameHost host, RoomServices services, @Nullable LoadedMap map, LongSupplier nanoClock, long deadlineNanos) {
        this.host = host;
        this.services = services;
        hooks = new HookSupervisor(this, deadlineNanos);
        simulation = new Simulation(services, map, host.maps, host.settings.sync(), host.worldLimits, nanoClock);
        simulation.state().events().limitRounds(deadlineNanos, services::reportOverrun);
        simulation
                .state()
                .setHooks((hook, call) ->
                        hooks.run(hook, () -> call.accept(script != null ? script.worldListener() : logic())));
        this.deadlineNanos = deadlineNanos;
        tickNanos = host.settings.tickPeriod().toNanos();
        timers = new Timers(nanoClock, services);
        work = new TrackedWork(this, nanoClock);
        tasks = new TaskQueue(services::post, this::runTask);
    }

    private void runTask(Runnable task) {
        try {
            hooks.run("executor", task);
        } finally {
            work.afterTask();
        }
    }

    abstract Logic logic();

    abstract void report(Fault fault);

    public final Simulation simulation() {
        return simulation;
    }

    /** Tell it of each player that arrives or departs. A player in a room is not in the lobby's world. */
    public final Replication replication() {
        return simulation.replication();
    }

    @Override
    public final Collection<Player> players() {
        services.checkThread();
        return services.members();
    }

    @Override
    public final @Nullable Player player(long id) {
        services.checkThread();
        return services.member(id);
    }

    @Override
    public final World world() {
        services.checkThread();
        return simulation.world();
    }

    @Override
    public final void broadcast(Message message, @Nullable Player except) {
        services.checkThread();
        Session.countSent(services.broadcast(message.frame(), message.isReliable(), except));
    }

    @Override
    public final Timer after(Duration delay, Runnable task) {
        return timers.start(delay, false, task);
    }

    @Override
    public final Timer every(Duration period, Runnable task) {
        return timers.start(period, true, task);
    }

    @Override
    public final boolean disconnect(Player player, String reason) {
        services.checkThread();
        return players.disconnect((Session) player, reason);
    }

    @Override
    public final CompletableFuture<Void> transfer(Player player, String roomName) {
        services.checkThread();
        return track(() -> players.transfer((Session) player, roomName));
    }

    /** Whether the logic has asked for its room to be closed, or the room has ended. May be called from any thread. */
    public boolean isClosing() {
        return false;
    }

    @Override
    public final CompletableFuture<Long> createRoom(String name, RoomSpec spec) {
        return outgoing().createRoom(name, spec);
    }

    @Override
    public final boolean sendToRoom(RoomRef to, @Nullable Object value) {
        return outgoing().send(to, PlainValue.of(value));
    }

    private OutgoingCalls outgoing() {
        services.checkThread();
        if (outgoing == null) {
            outgoing = new OutgoingCalls(this);
        }
        return outgoing;
    }

    @Override
    public final Store store() {
        return host.store();
    }

    @Override
    public final synchronized Database db() {
        if (database == null) {
            database = host.databases.forScope(step -> track(() -> step));
        }
        return database;
    }

    @Override
    public final synchronized Http http() {
        if (http == null) {
            Http client = host.outbound.newClient(this instanceof Room);
            http = request -> track(() -> client.request(request));
        }
        return http;
    }

    @Override
    public final String secret(String name) {
        return host.secret(name);
    }

    @Override
    public final Executor executor() {
        return tasks;
    }

    @Override
    public final <T> void whenDone(CompletionStage<T> work, Consumer<? super T> action) {
        var unused = work.whenComplete((result, failure) -> tasks.executeOrReport(() -> {
            if (failure != null) {
                throw failure instanceof CompletionException wrapped ? wrapped : new CompletionException(failure);
            }
            action.accept(result);
        }));
    }

    @Override
    public final CompletableFuture<Void> delay(Duration time) {
        services.checkThread();
        return work.delay(time);
    }

    /**
     * Starts slow work for the logic. The result completes on this scope's thread, and cancelling it leaves the work
     * running. A scope that has ended keeps its logic until such work is done. May be called from any thread.
     *
     * @param start is called at once, unless the scope has too much unfinished work or has stopped. What it throws is
     *     passed on.
     */
    public final <T> CompletableFuture<T> track(Supplier<? extends CompletionStage<T>> start) {
        return work.track(start);
    }

    /** Whether the logic has so much unfinished work that a burst of hooks which add more would meet a limit. */
    public final synchronized boolean hasBacklog() {
        return work.hasBacklog() || (database != null && database.hasBacklog());
    }

    /** The tick of a scope that has ended, and may still be finishing its work. */
    public final void tickAfterEnd() {
        work.tick();
    }

    /**
     * Moves the world on, runs the timers and the logic's tick if {@code tick} is set, and sends the snapshots.
     *
     * @param nextTickNanos when the tick after this one is due, or {@link Long#MAX_VALUE} if ticks are never late
     */
    public final void wake(boolean tick, long nextTickNanos) {
        if (tick) {
            timers.beginTick(nextTickNanos, tickNanos);
        }
        try {
            simulation.advance();
            if (tick) {
                tick();
            }
        } finally {
            timers.endTick();
        }
        simulation.publish();
    }

    void tick() {
        runTimers();
        work.tick();
        answers.expire();
        // Written out here and in onMessage, so that these frequent calls allocate no lambda.
        long start = hooks.start();
        try {
            logic().onTick(tickNanos / 1e9);
        } catch (Throwable e) {
            if (!hooks.contain("onTick", e)) {
                throw e;
            }
        }
        hooks.end("onTick", start);
    }

    public final void onMessage(Player sender, int kind, byte[] body) {
        long start = hooks.start();
        try {
            logic().onMessage(sender, kind, body);
        } catch (Throwable e) {
            if (!hooks.contain("onMessage", e)) {
                throw e;
            }
        }
        hooks.end("onMessage", start);
    }

    /** The result never fails. Unless it is complete at once, it completes later on the room's thread. */
    public final CompletableFuture<RpcReply> onRpc(Player sender, String method, byte[] body) {
        if (answers.countFor(sender) == MAX_WAITING_RPCS) {
            return CompletableFuture.completedFuture(RpcReply.error("too many of your RPCs are waiting for a reply"));
        }
        CompletableFuture<RpcReply> reply =
                hooks.ask(Question.RPC, sender, () -> logic().onRpcAsync(sender, method, body));
        return PendingAnswers.isGiven(reply) && fits(reply.join()) ? reply : reply.handle(this::checkReply);
    }

    private static boolean fits(RpcReply reply) {
        return reply.body().remaining() <= RpcReply.MAX_BODY_BYTES;
    }

    private RpcReply checkReply(RpcReply reply, @Nullable Throwable failure) {
        if (failure != null) {
            return RpcReply.error(String.valueOf(failure.getMessage()));
        }
        if (!fits(reply)) {
            report(Fault.error(
                    Question.RPC.hook, "an RPC's reply may have " + (RpcReply.MAX_BODY_BYTES >> 20) + " MiB"));
            return RpcReply.error(Question.RPC.failureText);
        }
        return reply;
    }

    public final void onRoomMessage(PlainValue value, RoomRef from) {
        hooks.run("onRoomMessage", () -> logic().onRoomMessage(value, from));
    }

    /** The result completes on the room's thread, and fails only with a {@link RoomException}. */
    public final CompletableFuture<PlainValue> onAdmin(PlainValue value) {
        return AdminCalls.ask(this, value);
    }

    public final void onDrain(Duration timeLeft) {
        hooks.run("onDrain", () -> logic().onDrain(timeLeft));
    }

    /** Whether {@link #allowFrame} and {@link #afterFrame} are to be called. It can change between frames. */
    public final boolean interceptsFrames() {
        return script != null ? script.interceptsFrames() : intercepts;
    }

    /** The result is as that of {@link #onRpc}. */
    public final CompletableFuture<Boolean> allowFrame(Player sender, int kind, byte[] body) {
        return hooks.askGuard(Question.FRAME, sender, () -> logic().allowFrameAsync(sender, kind, body));
    }

    public final void afterFrame(Player sender, Logic.HandledFrame frame) {
        hooks.run("afterFrame", () -> logic().afterFrame(sender, frame));
    }

    /** Call it before the player is handed to another room, so that a script's changes to its data go along. */
    public final void saveData(Player player) {
        if (script != null) {
            script.saveData(player);
        }
    }

    /** Call it after {@link #saveData}, once the player is no longer a member or has been refused. */
    public final void forget(Player player) {
        // In a cluster, a room cannot reach a player that has left, so no reply may come later than this.
        answers.abandon(player, LEFT);
        players.forget(player);
        if (script != null) {
            script.forget(player);
        }
    }

    /** Call it once the logic has been made. A script turns the world's events on and off itself. */
    final void noteHooks() {
        script = logic() instanceof ScriptLogic scripted ? scripted : null;
        intercepts = hooks.has("allowFrame") || hooks.has("allowFrameAsync") || hooks.has("afterFrame");
        simulation.start(hooks.has("onNpcEvent"), hooks.has("onVolumeEnter") || hooks.has("onVolumeExit"));
    }

    final boolean runsScript() {
        return script != null;
    }

    void reportFailureToMake(Fault fault) {
        report(fault);
    }

    /** Timers that do not fit within the deadline wait for the next tick. */
    private void runTimers() {
        Runnable task = timers.beginRound() ? timers.nextDue() : null;
        // By the real clock, since the point is to give the thread back.
        long start = task == null ? 0 : System.nanoTime();
        for (; task != null; task = timers.nextDue()) {
            hooks.run("timer", task);
            if (System.nanoTime() - start >= deadlineNanos) {
                services.reportOverrun();
                return;
            }
        }
    }
}
