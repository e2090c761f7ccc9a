package citadel.lua.bindings;

import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Args;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** How a call makes its hook wait. The call must return what it gets from {@link #sleep} or {@link #await}. */
public interface Waits {
    /** Suspends the running hook until the first tick at or after the delay. The call then has those results. */
    Varargs sleep(Args args, Duration delay, Varargs results);

    /**
     * Suspends the running hook until some work is done. If the work fails, the call returns nil and the reason. Check
     * the call's arguments first, because an exception in {@code start} ends the hook.
     *
     * <pre>{@code
     * return waits.await(args, npc::whenOrderEnds, Results::word);
     * }</pre>
     *
     * @param start runs once the hook is suspended, and not at all if it may not wait. Its stage may complete on any
     *     thread, and is cancelled if the hook is ended first.
     * @param results makes the call's results, on the room's thread
     */
    <T> Varargs await(Args args, Supplier<CompletionStage<T>> start, Function<T, Varargs> results);

    /**
     * As {@link #await}, for the server's own slow work, such as a call to the database. The end of the room and a reload
     * let such a hook finish, so that it does not stop between a read and a write.
     */
    <T> Varargs awaitWork(Args args, Supplier<CompletionStage<T>> start, Function<T, Varargs> results);

    /** Queues a function, to be called once the running hook has returned or has begun to wait. */
    void startTask(long id, Hook task, LuaValue[] arguments);

    /** Whether the task of that id, or the last call of that timer or tick hook, has yet to end. */
    boolean isUnfinished(Object key);

    /**
     * Ends the task of that id, or the waiting call of that timer, and closes its variables. Call {@link
     * Args#prepareToCallLua} first. Returns false if there is none.
     */
    boolean cancel(Args args, long id);

    /** Throws unless the state may have one more timer, task or waiting hook. */
    void checkSpace();
}
