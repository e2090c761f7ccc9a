package citadel.lua;

import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValue;
import citadel.lua.vm.ScriptError;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** One state's {@code citadel.store}, with the results of {@code add} that wait to be given to their callbacks. */
final class StoreCalls {
    record Callback(Hook hook, CompletableFuture<PlainValue> sum) {}

    private final Store store;
    private final Queue<Callback> callbacks = new ArrayDeque<>();

    StoreCalls(Store store) {
        this.store = store;
    }

    void install(LuaTable citadel) {
        LuaTable calls = Lua.table();
        Lua.define(calls, "get", args -> store.get(key(args)).toLua());
        Lua.define(calls, "set", this::set);
        Lua.define(calls, "add", this::add);
        citadel.rawset(Lua.string("store"), calls);
    }

    int callbackCount() {
        return callbacks.size();
    }

    /** In the order of the calls, so null while the oldest waits for its sum. */
    @Nullable
    Callback nextCallback() {
        while (!callbacks.isEmpty() && callbacks.element().sum().isDone()) {
            Callback next = callbacks.remove();
            if (!next.sum().isCancelled()) {
                return next;
            }
        }
        return null;
    }

    List<Callback> callbacks() {
        return List.copyOf(callbacks);
    }

    void replaceCallbacks(List<Callback> others) {
        callbacks.clear();
        callbacks.addAll(others);
    }

    void visit(Consumer<LuaValue> visitor) {
        callbacks.forEach(callback -> visitor.accept(callback.hook().function()));
    }

    private LuaValue set(Args args) {
        String key = key(args);
        PlainValue value = args.has(2) ? args.plain(2) : null;
        if (value != null && value.sizeBytes() > Limits.VALUE_BYTES) {
            throw args.error(2, "a value may take " + (Limits.VALUE_BYTES >> 20) + " MiB");
        }
        store.set(key, value);
        return LuaValue.NONE;
    }

    private LuaValue add(Args args) {
        String key = key(args);
        LuaValue amount = Lua.isInteger(args.get(2)) ? args.get(2) : Lua.number(args.finite(2));
        Hook hook = args.has(3) ? new Hook("store.add", args.function(3)) : null;
        if (hook != null && callbacks.size() == Limits.TIMERS) {
            throw new ScriptError("a state may have " + Limits.TIMERS + " store.add callbacks waiting");
        }
        Callback callback = hook == null ? null : new Callback(hook, new CompletableFuture<>());
        store.add(key, PlainValue.copyOf(amount), callback == null ? null : callback.sum());
        if (callback != null) {
            callbacks.add(callback);
        }
        return LuaValue.NONE;
    }

    /** One character for each byte, so that any Lua string is a key. */
    private static String key(Args args) {
        if (args.string(1).length() > Limits.NAME_BYTES) {
            throw args.error(1, "a key may have " + Limits.NAME_BYTES + " bytes");
        }
        return new String(args.bytes(1), StandardCharsets.ISO_8859_1);
    }
}
