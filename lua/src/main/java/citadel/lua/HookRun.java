package citadel.lua;

import citadel.api.Player;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Budget;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.SuspendedCall;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** One call of a hook, a timer or a task, through all its waits. For its state's thread. */
final class HookRun {
    /** Whom a hook's broadcasts reach. */
    enum Audience {
        ALL,
        ALL_BUT_SENDER,
        /** For an interceptor, none of whose messages are sent. */
        NOBODY
    }

    /** @param reason for a client that waits for the run's answer */
    record Deadline(long nanos, String reason) {}

    final Hook hook;
    /** For each stretch between two waits. */
    final Budget budget;

    /** What the next stretch gets: the arguments at first, and later the results of the call that waited. */
    LuaValue[] values;

    Audience audience = Audience.ALL;
    /** The id of its timer or task, or the name of its tick hook. Only one run with a given key exists at a time. */
    @Nullable
    Object key;

    /** The id of the client that the hook is about, or 0. A task has that of the hook that started it. */
    long clientId;
    /** That hook's {@code ctx}. */
    @Nullable
    LuaTable context;
    /** That client, or null once it has left. */
    @Nullable
    Player sender;

    boolean isTask;
    /** For a task, the hook or timer that started it, directly or not. Otherwise its own hook. */
    Hook origin;
    /** The size of the frame that it was called for, which it is taken to hold for as long as it waits. */
    int bodyBytes;

    /** Set once a hook whose result a client needs has begun to wait. */
    @Nullable
    CompletableFuture<?> answer;
    /** Gives that answer, once the hook has returned or failed. */
    @Nullable
    Consumer<Outcome> onOutcome;

    /** Null until it first waits. */
    @Nullable
    SuspendedCall call;
    /** Stops the timer or the work that it waits for. Null unless it is waiting. */
    @Nullable
    Runnable stopWait;
    /** Whether its latest wait is for the database, a backend or another room, or is a pause between two tries at that. */
    boolean waitsForWork;

    /**
     * Set if the end of the room, or a reload, came while it waited for work. It then ends at its first wait for anything
     * else, or at any wait after this time.
     */
    @Nullable
    Deadline finishBy;

    /** Whether it is to end instead of going on. */
    boolean isCancelled;

    HookRun(Hook hook, Budget budget, LuaValue... arguments) {
        this.hook = hook;
        origin = hook;
        this.budget = budget;
        values = arguments;
    }

    /** Makes it a hook about a client, which has that {@code ctx} among its arguments. */
    HookRun about(Player client, LuaTable context, Audience audience) {
        sender = client;
        clientId = client.id();
        this.context = context;
        this.audience = audience;
        return this;
    }

    /** Whether it is a leave hook, or a task that one has started. */
    boolean isLeaving() {
        return origin.name().equals(Hooks.ON_MATCH_LEAVE) || origin.name().equals(Hooks.ON_LEAVE);
    }

    HookRun withBody(byte[] body) {
        bodyBytes = body.length;
        return this;
    }

    void visit(Consumer<LuaValue> visitor) {
        visitor.accept(call != null ? call : hook.function());
        if (context != null) {
            visitor.accept(context);
        }
        for (LuaValue value : values) {
            visitor.accept(value);
        }
    }
}
