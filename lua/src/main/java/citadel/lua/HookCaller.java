package citadel.lua;

import citadel.api.GameException;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.DatabaseCalls;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.LogCalls;
import citadel.lua.bindings.MessageCalls;
import citadel.lua.bindings.StoreCalls;
import citadel.lua.bindings.TimerCalls;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.SuspendedCall;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * The one way in which a state's Lua code is run. It gives a hook its {@code ctx} and its deadline, reports its failure,
 * and afterwards sends its messages and runs its tasks and the callbacks of its {@code store.add} calls. A hook that waits
 * gets all that for each stretch between its waits. For that state's thread.
 */
final class HookCaller {
    private static final String TOP_LEVEL = "top-level";
    /** The file and line with which a line of a traceback begins. */
    private static final Pattern PLACE = Pattern.compile("^.*?:\\d+: ");

    private static final LuaString SENDER = Lua.string("sender");
    private static final LuaString ROOM_ID = Lua.string("room_id");
    private static final LuaString USER_ID = Lua.string("user_id");
    private static final LuaString DATA = Lua.string("data");

    /** Turns a hook's outcome into the answer for a client. */
    interface AnswerReader<T> {
        T read(Outcome outcome) throws GameException;
    }

    /** 0 in the lobby, and in a room with no server. */
    final long roomId;

    final MessageCalls messages;
    final StoreCalls store;
    final DatabaseCalls database;
    final LogCalls log;
    final WaitScheduler waits;
    final TimerCalls timers;
    final PlayerData playerData = new PlayerData(message -> report(Fault.error("ctx.data", message)));

    private final Environment environment;
    private final Scope scope;
    private final LuaState lua;
    /** Null in top-level code, and while no Lua code runs. */
    private @Nullable HookRun running;

    /** @param mayWrite whether a log line of so many bytes is within the limit */
    HookCaller(Environment environment, Scope scope, LuaState lua, IntPredicate mayWrite) {
        this.environment = environment;
        this.scope = scope;
        this.lua = lua;
        roomId = scope instanceof Room room ? room.id() : 0;
        messages = new MessageCalls(scope);
        store = new StoreCalls(scope.store());
        log = new LogCalls(
                environment.host(), roomId, mayWrite, message -> report(Fault.warning(runningName(), message)));
        waits = new WaitScheduler(environment, scope, this, this::timerCount);
        database = new DatabaseCalls(scope, waits, this::callUpdate);
        timers = new TimerCalls(environment.host(), scope, waits, this::callTimer);
    }

    private int timerCount() {
        return timers.count();
    }

    /*lua-topic hooks hooks.md#hooks Hooks */
    /*lua
     * The client that a hook is about.
     * @class citadel.Context
     * @field sender integer The participant id.
     * @field data table Follows the connection from room to room. It holds plain values.
     * @field room_id? integer The room that the hook runs in; nil in the lobby and in `on_room_join`.
     * @field user_id? string The user id in the client's login token; nil for a guest.
     * @field transferred? true Set in `on_room_join` and `on_match_join` for a client that comes by `transfer`.
     * @field left? true Set if the client has left the room, or in the lobby has logged out, while the hook waited.
     */
    /*lua
     * @class citadel.MessageContext: citadel.Context
     * @field kind integer The kind of the frame.
     */
    /*lua
     * @class citadel.RequestContext: citadel.Context
     * @field method string The RPC's method, or "room.create" or "room.join".
     */
    /*lua
     * @class citadel.FrameContext: citadel.MessageContext
     * @field body string The frame after its kind.
     */
    /*lua
     * @class citadel.RoutedContext: citadel.FrameContext
     * @field dropped boolean Whether `before_realtime` dropped the frame.
     * @field delivered integer How many replies and messages it caused, counting each receiver.
     */
    /** A fresh {@code ctx} with the fields that every hook gets. */
    LuaTable context(Player sender) {
        LuaTable context = context(sender.id(), playerData.tableOf(sender));
        context.rawset(ROOM_ID, roomId == 0 ? LuaValue.NIL : Lua.integer(roomId));
        String userId = sender.userId();
        if (userId != null) {
            context.rawset(USER_ID, Lua.string(userId));
        }
        return context;
    }

    static LuaTable context(long senderId, LuaTable data) {
        LuaTable context = Lua.table();
        context.rawset(SENDER, Lua.integer(senderId));
        context.rawset(DATA, data);
        return context;
    }

    /** Runs the top-level code, and drops what it sends. Returns its fault, which has not been reported, or null. */
    @Nullable
    Fault runMain() {
        log.beginHook();
        Outcome outcome = lua.runMain(environment.timing().topLevel());
        messages.discard();
        return outcome instanceof Outcome.Failed failed ? describe(TOP_LEVEL, failed) : null;
    }

    boolean isAtTopLevel() {
        return running == null;
    }

    @Nullable
    HookRun running() {
        return running;
    }

    /** False once the state has outgrown its memory, when every call would fail. */
    boolean canRun() {
        return !lua.isExhausted();
    }

    /** A call of a hook, with the usual deadline, to be passed to {@link #call} or {@link #ask}. */
    HookRun runOf(Hook hook, LuaValue... arguments) {
        return new HookRun(hook, environment.timing().hook(), arguments);
    }

    /** Runs a hook until it returns, fails or waits. */
    void call(HookRun run) {
        runStretch(run);
        runQueued();
    }

    /** As {@link #call}, for a hook whose result a client waits for. */
    <T> CompletableFuture<T> ask(HookRun run, AnswerReader<T> reader) {
        Outcome outcome = runStretch(run);
        CompletableFuture<T> answer;
        try {
            answer = outcome instanceof Outcome.Suspended
                    ? answerLater(run, reader)
                    : CompletableFuture.completedFuture(reader.read(outcome));
        } catch (GameException e) {
            answer = CompletableFuture.failedFuture(e);
        }
        runQueued();
        return answer;
    }

    private <T> CompletableFuture<T> answerLater(HookRun run, AnswerReader<T> reader) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        run.answer = answer;
        run.onOutcome = outcome -> {
            try {
                answer.complete(reader.read(outcome));
            } catch (GameException e) {
                answer.completeExceptionally(e);
            }
        };
        var unused = answer.whenComplete((value, failure) -> {
            if (failure instanceof TimeoutException) {
                waits.cancel(run);
                reportOverdue(run, String.valueOf(failure.getMessage()));
            }
        });
        return answer;
    }

    /** Skips the tick if the hook's last call is still waiting, so that its calls do not pile up. */
    void callTickHook(Hook hook, LuaValue... arguments) {
        if (!waits.isUnfinished(hook.name())) {
            HookRun run = new HookRun(hook, environment.timing().tick(), arguments);
            run.key = hook.name();
            call(run);
        }
    }

    /** As {@link #callTickHook}. The callbacks of a timer's {@code store.add} calls wait until all timers have run. */
    private void callTimer(Hook hook, long id) {
        if (!waits.isUnfinished(id)) {
            HookRun run = runOf(hook);
            run.key = id;
            runStretch(run);
            waits.runReady();
        }
    }

    /** Runs the function of a {@code db.update} on its own, while the hook that made that call waits. */
    private Outcome callUpdate(Hook hook, LuaValue argument) {
        HookRun run = runOf(hook);
        log.beginHook();
        messages.begin(null);
        Outcome outcome;
        running = run;
        try {
            outcome = lua.callProtected(run.budget, hook.function(), argument);
        } finally {
            running = null;
        }
        if (outcome instanceof Outcome.Failed) {
            sendOrReport(run, outcome);
        } else if (!messages.isEmpty()) {
            messages.discard();
            report(Fault.warning(
                    hook.name(), "the function may run again, so its messages are not sent; send afterwards"));
        }
        return outcome;
    }

    /** Call it on each tick, for the tasks and callbacks that have not had their turn. */
    void catchUp() {
        waits.onTick();
        runStoreCallbacks();
    }

    /** Runs the tasks and callbacks that the code which has just run has queued. */
    void runQueued() {
        waits.runReady();
        runStoreCallbacks();
    }

    /** Runs the callbacks whose sums are known, for as long as one hook may take. */
    private void runStoreCallbacks() {
        if (store.callbackCount() == 0) {
            return;
        }
        // By the real clock, since the point is to give the thread back.
        long start = System.nanoTime();
        for (StoreCalls.Callback next = store.nextCallback(); next != null; next = store.nextCallback()) {
            runStretch(runOf(next.hook(), PlainValues.toLua(next.sum().join())));
            waits.runReady();
            if (System.nanoTime() - start >= environment.timing().hook().nanos()) {
                environment.host().reportOverrun(scope);
                return;
            }
        }
    }

    /** Call it once a client is gone from here. */
    void forget(Player player) {
        waits.onLeft(player);
        playerData.forget(player);
    }

    void report(Fault fault) {
        environment.faults().accept(scope, fault);
    }

    /** Starts a run or lets it go on, until it returns, fails or waits. If it has been cancelled, this closes it. */
    Outcome runStretch(HookRun run) {
        Player sender = run.sender;
        LuaTable context = run.context;
        SuspendedCall call = run.call;
        boolean closes = run.isCancelled;
        LuaValue data = LuaValue.NIL;
        if (sender != null && context != null) {
            if (call != null || run.isTask) {
                // Another hook may have replaced the table, or another state may have changed it.
                context.rawset(DATA, playerData.tableOf(sender));
            }
            data = context.rawget(DATA);
        }
        LobbyWriteWarning warning = environment.rollout().newest().warning();
        if (roomId != 0 && !warning.isSettled()) {
            warning.onRoomRuns(run.hook, this::report);
        }
        log.beginHook();
        messages.begin(sender);
        Outcome outcome;
        running = run;
        try {
            if (call == null) {
                outcome = lua.start(run.budget, run.hook.function(), run.values);
            } else {
                outcome = closes ? lua.cancel(run.budget, call) : lua.resume(run.budget, call, run.values);
            }
        } finally {
            running = null;
        }
        sendOrReport(run, outcome);
        if (sender != null && context != null && !context.rawget(DATA).raweq(data)) {
            playerData.replace(sender, context.rawget(DATA));
        }
        waits.afterStretch(run, outcome);
        if (run.onOutcome != null && !closes && !(outcome instanceof Outcome.Suspended)) {
            run.onOutcome.accept(outcome);
        }
        return outcome;
    }

    private void sendOrReport(HookRun run, Outcome outcome) {
        String name = run.hook.name();
        if (outcome instanceof Outcome.Failed failed) {
            messages.discard();
            if (failed.kind() == Outcome.Kind.TIMED_OUT || failed.kind() == Outcome.Kind.OUT_OF_MEMORY) {
                environment.host().reportOverrun(scope);
            }
            report(describe(name, failed));
        } else if (run.audience == Audience.NOBODY && !messages.isEmpty()) {
            messages.discard();
            report(Fault.warning(name, "an interceptor's messages are not sent; send from on_message or a timer"));
        } else {
            messages.deliver(run.audience == Audience.ALL ? null : run.sender);
        }
    }

    private String runningName() {
        return running == null ? TOP_LEVEL : running.hook.name();
    }

    private void reportOverdue(HookRun run, String problem) {
        List<String> calls = run.call == null ? List.of() : Lua.scriptCalls(run.call.traceback());
        Matcher place = PLACE.matcher(calls.isEmpty() ? "" : calls.get(0));
        report(new Fault(false, run.hook.name(), (place.find() ? place.group() : "") + problem, calls, null));
    }

    private static Fault describe(String hook, Outcome.Failed failed) {
        return new Fault(false, hook, failed.message(), Lua.scriptCalls(failed.traceback()), failed.cause());
    }
}
