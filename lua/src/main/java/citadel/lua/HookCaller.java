package citadel.lua;

import citadel.api.Player;
import citadel.api.Room;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.LogCalls;
import citadel.lua.bindings.MessageCalls;
import citadel.lua.bindings.StoreCalls;
import citadel.lua.vm.Budget;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * The one way in which a state's Lua code is run. It gives a hook its {@code ctx} and its deadline, reports its failure,
 * and afterwards sends its messages and runs the callbacks of its {@code store.add} calls. For that state's thread.
 */
final class HookCaller {
    private static final String TOP_LEVEL = "top-level";

    private static final LuaString SENDER = Lua.string("sender");
    private static final LuaString ROOM_ID = Lua.string("room_id");
    private static final LuaString USER_ID = Lua.string("user_id");
    private static final LuaString DATA = Lua.string("data");

    /** Whom a hook's broadcasts reach. */
    enum Audience {
        ALL,
        ALL_BUT_SENDER,
        /** For an interceptor, none of whose messages are sent. */
        NOBODY
    }

    /** 0 in the lobby, and in a room with no server. */
    final long roomId;

    final MessageCalls messages;
    final StoreCalls store;
    final LogCalls log;
    final PlayerData playerData = new PlayerData(message -> report(Fault.error("ctx.data", message)));

    private final Environment environment;
    private final Scope scope;
    private final LuaState lua;
    private String runningHook = TOP_LEVEL;

    /** @param mayWrite whether a log line of so many bytes is within the limit */
    HookCaller(Environment environment, Scope scope, LuaState lua, IntPredicate mayWrite) {
        this.environment = environment;
        this.scope = scope;
        this.lua = lua;
        roomId = scope instanceof Room room ? room.id() : 0;
        messages = new MessageCalls(scope);
        store = new StoreCalls(scope.store());
        log = new LogCalls(roomId, mayWrite, message -> report(Fault.warning(runningHook, message)));
    }

    /*lua-topic hooks hooks.md#hooks Hooks */
    /*lua
     * The client that a hook is about.
     * @class citadel.Context
     * @field sender integer The participant id.
     * @field data table Follows the connection from room to room. It holds plain values.
     * @field room_id? integer The room that the hook runs in; nil in the lobby and in `on_room_join`.
     * @field user_id? string The user id in the client's login token; nil for a guest.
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
        runningHook = TOP_LEVEL;
        log.beginHook();
        Outcome outcome = lua.runMain(environment.timing().topLevel());
        messages.discard();
        return outcome instanceof Outcome.Failed failed ? describe(TOP_LEVEL, failed) : null;
    }

    boolean isAtTopLevel() {
        return runningHook.equals(TOP_LEVEL);
    }

    /** Calls a hook that concerns no one player. */
    Outcome call(Hook hook, Budget budget, LuaValue... arguments) {
        Outcome outcome = invoke(hook, budget, null, Audience.ALL, arguments);
        runStoreCallbacks();
        return outcome;
    }

    /** Calls a hook that has this {@link #context} among its arguments. */
    Outcome callFor(Player sender, LuaTable context, Audience audience, Hook hook, LuaValue... arguments) {
        LuaValue data = context.rawget(DATA);
        Outcome outcome = invoke(hook, environment.timing().hook(), sender, audience, arguments);
        if (!context.rawget(DATA).raweq(data)) {
            playerData.replace(sender, context.rawget(DATA));
        }
        runStoreCallbacks();
        return outcome;
    }

    /** The callbacks of a timer's {@code store.add} calls wait until all the tick's timers have run. */
    void callTimer(Hook hook) {
        invoke(hook, environment.timing().hook(), null, Audience.ALL);
    }

    /** Runs the callbacks whose sums are known, for as long as one hook may take. */
    void runStoreCallbacks() {
        if (store.callbackCount() == 0) {
            return;
        }
        Budget budget = environment.timing().hook();
        // By the real clock, since the point is to give the thread back.
        long start = System.nanoTime();
        for (StoreCalls.Callback next = store.nextCallback(); next != null; next = store.nextCallback()) {
            invoke(
                    next.hook(),
                    budget,
                    null,
                    Audience.ALL,
                    PlainValues.toLua(next.sum().join()));
            if (System.nanoTime() - start >= budget.nanos()) {
                environment.host().reportOverrun(scope);
                return;
            }
        }
    }

    void report(Fault fault) {
        environment.faults().accept(scope, fault);
    }

    private Outcome invoke(
            Hook hook, Budget budget, @Nullable Player sender, Audience audience, LuaValue... arguments) {
        runningHook = hook.name();
        log.beginHook();
        messages.begin(sender);
        Outcome outcome = lua.call(budget, hook.function(), arguments);
        if (outcome instanceof Outcome.Failed failed) {
            messages.discard();
            if (failed.kind() == Outcome.Kind.TIMED_OUT || failed.kind() == Outcome.Kind.OUT_OF_MEMORY) {
                environment.host().reportOverrun(scope);
            }
            report(describe(hook.name(), failed));
        } else if (audience == Audience.NOBODY && !messages.isEmpty()) {
            messages.discard();
            report(Fault.warning(
                    hook.name(), "an interceptor's messages are not sent; send from on_message or a timer"));
        } else {
            messages.deliver(audience == Audience.ALL ? null : sender);
        }
        return outcome;
    }

    private static Fault describe(String hook, Outcome.Failed failed) {
        List<String> calls = failed.traceback().stream()
                .filter(call -> !call.startsWith("[host]"))
                .toList();
        return new Fault(false, hook, failed.message(), calls, failed.cause());
    }
}
