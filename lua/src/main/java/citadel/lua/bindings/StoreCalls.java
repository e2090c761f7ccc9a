package citadel.lua.bindings;

import citadel.api.PlainValue;
import citadel.api.Store;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** One state's {@code citadel.store}, with the results of {@code add} that wait to be given to their callbacks. */
public final class StoreCalls {
    private static final int MAX_CALLBACKS = 10_000;

    public record Callback(Hook hook, CompletableFuture<PlainValue> sum) {}

    private final Store store;
    private final Queue<Callback> callbacks = new ArrayDeque<>();

    public StoreCalls(Store store) {
        this.store = store;
    }

    public void install(LuaTable citadel) {
        /*lua-topic citadel hooks.md#shared-data Shared and lasting data */
        /*lua
         * A value that can cross from one Lua state to another, as a copy.
         * @alias citadel.Plain nil|boolean|number|string|table
         */
        /*lua store {}
         * Keys and values for all rooms and the lobby, kept until a single server stops. A cluster shares them through Redis.
         */
        LuaTable calls = Lua.table();
        /*lua store.get
         * Gives a copy of the value, or nil. In a cluster, another node's latest write may not show yet.
         * @param key string
         * @return any
         */
        Lua.define(calls, "get", args -> PlainValues.toLua(store.get(key(args))));
        /*lua store.set
         * Stores a copy of the value. Nil removes the key.
         * @param key string
         * @param value citadel.Plain
         */
        Lua.define(calls, "set", this::set);
        /*lua store.add
         * Adds to a number atomically. A missing key counts as 0.
         * @param key string
         * @param amount number
         * @param f? fun(sum: number) Called after the hook has returned or has begun to wait.
         */
        Lua.define(calls, "add", this::add);
        citadel.rawset(Lua.string("store"), calls);
    }

    public int callbackCount() {
        return callbacks.size();
    }

    /** Callbacks run in the order of the calls, so this is null while the oldest waits for its sum. */
    public @Nullable Callback nextCallback() {
        while (!callbacks.isEmpty() && callbacks.element().sum().isDone()) {
            Callback next = callbacks.remove();
            if (!next.sum().isCancelled()) {
                return next;
            }
        }
        return null;
    }

    /** Returns what drops the callbacks that are added from now on. */
    public Runnable checkpoint() {
        List<Callback> waiting = List.copyOf(callbacks);
        return () -> {
            dropCallbacks();
            callbacks.addAll(waiting);
        };
    }

    public void dropCallbacks() {
        callbacks.clear();
    }

    public void visit(Consumer<LuaValue> visitor) {
        callbacks.forEach(callback -> visitor.accept(callback.hook().function()));
    }

    private LuaValue set(Args args) {
        byte[] key = key(args);
        PlainValue value = args.has(2) ? args.plain(2) : null;
        return write(args, () -> store.set(key, value));
    }

    private LuaValue add(Args args) {
        byte[] key = key(args);
        Number amount = amount(args);
        if (!args.has(3)) {
            return write(args, () -> store.add(key, amount));
        }
        Hook hook = new Hook("store.add", args.function(3));
        if (callbacks.size() == MAX_CALLBACKS) {
            throw new ScriptError("a state may have " + MAX_CALLBACKS + " store.add callbacks waiting");
        }
        return write(args, () -> callbacks.add(new Callback(hook, store.addAndGet(key, amount))));
    }

    /** The second argument of an {@code add}. A number keeps its type, and a string of digits counts as an integer. */
    static Number amount(Args args) {
        double finite = args.finite(2);
        LuaValue given = Lua.isNumber(args.get(2)) ? args.get(2) : Lua.integerIfWhole(finite);
        return (Number) Objects.requireNonNull(PlainValues.fromLua(given).toJava());
    }

    private static LuaValue write(Args args, Runnable write) {
        try {
            write.run();
            return LuaValue.NONE;
        } catch (IllegalArgumentException e) {
            throw args.error(2, String.valueOf(e.getMessage()));
        } catch (IllegalStateException e) {
            throw new ScriptError(String.valueOf(e.getMessage()));
        }
    }

    private static byte[] key(Args args) {
        if (args.string(1).length() > Store.MAX_KEY_BYTES) {
            throw args.error(1, "a key may have " + Store.MAX_KEY_BYTES + " bytes");
        }
        return Lua.bytes(args.name(1));
    }
}
