package citadel.lua;

import citadel.engine.wire.MessageKind;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The hooks that one state has registered. */
final class Hooks {
    /** Each is registered by the call of the same name in lower case. */
    enum Event {
        ON_JOIN,
        ON_LEAVE,
        ON_TICK,
        ON_DRAIN,
        ON_ROOM_CREATE,
        ON_ROOM_JOIN,
        ON_MATCH_CREATED,
        ON_MATCH_STARTED,
        ON_MATCH_JOIN,
        ON_MATCH_LEAVE,
        ON_MATCH_ENDED,
        ON_MATCH_TICK,
        ON_RELOAD,
        BEFORE_REALTIME,
        AFTER_REALTIME
    }

    private static final String RESERVED_METHODS = "citadel.";
    private static final List<Event> GUARDS = List.of(Event.ON_ROOM_CREATE, Event.ON_ROOM_JOIN, Event.BEFORE_REALTIME);
    private static final List<Event> FOR_EVERY_SESSION =
            List.of(Event.ON_JOIN, Event.BEFORE_REALTIME, Event.AFTER_REALTIME);

    private Map<Event, Hook> byEvent = new EnumMap<>(Event.class);
    private Map<Integer, Hook> byKind = new HashMap<>();
    private Map<String, Hook> byMethod = new HashMap<>();
    private Map<String, Hook> ofWorld = new HashMap<>();

    /** Never cleared, or a join could slip past an interceptor in the middle of a reload. */
    private volatile boolean hasHookForEverySession;

    /** @param warnings takes the name of a hook and what is wrong with it */
    void install(LuaTable citadel, BiConsumer<String, String> warnings) {
        for (Event event : Event.values()) {
            String name = event.name().toLowerCase(Locale.ROOT);
            Lua.define(citadel, name, args -> {
                byEvent.put(event, new Hook(name, args.function(1)));
                if (FOR_EVERY_SESSION.contains(event)) {
                    hasHookForEverySession = true;
                }
                return LuaValue.NONE;
            });
        }
        Lua.define(citadel, "on_message", args -> onMessage(args, warnings));
        Lua.define(citadel, "on_rpc", this::onRpc);
        // The Rust Citadel has it, and "attempt to call nil" would not say what to do.
        Lua.define(citadel, "on_input", args -> {
            throw new ScriptError(
                    "citadel.on_input is not available: this server has no authoritative bridge mode; use on_message");
        });
    }

    @Nullable
    Hook forEvent(Event event) {
        return byEvent.get(event);
    }

    @Nullable
    Hook forKind(int kind) {
        return byKind.get(kind);
    }

    @Nullable
    Hook forMethod(String method) {
        return byMethod.get(method);
    }

    @Nullable
    Hook forWorld(String name) {
        return ofWorld.get(name);
    }

    void setForWorld(Hook hook) {
        ofWorld.put(hook.name(), hook);
    }

    /** From any thread. */
    boolean hasHookForEverySession() {
        return hasHookForEverySession;
    }

    /** The registered hooks that decide what a client may do. */
    List<Event> guards() {
        return GUARDS.stream().filter(byEvent::containsKey).toList();
    }

    /** Replaces a hook by one that always raises an error. */
    void makeFail(Event event) {
        String name = event.name().toLowerCase(Locale.ROOT);
        byEvent.put(event, new Hook(name, Lua.function(name, args -> {
            throw new ScriptError("the script is not running, because its top-level code failed");
        })));
    }

    int count() {
        return byEvent.size() + byKind.size() + byMethod.size() + ofWorld.size();
    }

    /** Removes them all, and returns what puts them back in place of any new ones. */
    Runnable setAside() {
        Map<Event, Hook> events = byEvent;
        Map<Integer, Hook> kinds = byKind;
        Map<String, Hook> methods = byMethod;
        Map<String, Hook> worlds = ofWorld;
        ofWorld = new HashMap<>();
        byEvent = new EnumMap<>(Event.class);
        byKind = new HashMap<>();
        byMethod = new HashMap<>();
        return () -> {
            byEvent = events;
            byKind = kinds;
            byMethod = methods;
            ofWorld = worlds;
        };
    }

    void visit(Consumer<LuaValue> visitor) {
        for (Map<?, Hook> hooks : List.of(byEvent, byKind, byMethod, ofWorld)) {
            hooks.values().forEach(hook -> visitor.accept(hook.function()));
        }
    }

    private LuaValue onMessage(Args args, BiConsumer<String, String> warnings) {
        int kind = args.integer(1, 0, MessageKind.MAX);
        Hook hook = new Hook("on_message(" + kind + ")", args.function(2));
        if (MessageKind.isReserved(kind)) {
            warnings.accept(hook.name(), "kind " + kind + " is reserved, so this hook will never run; use 100 and up");
        }
        byKind.put(kind, hook);
        return LuaValue.NONE;
    }

    private LuaValue onRpc(Args args) {
        String method = args.text(1);
        if (method.startsWith(RESERVED_METHODS)) {
            throw args.error(1, "methods that begin with '" + RESERVED_METHODS + "' are reserved for the server");
        }
        if (args.string(1).length() > Limits.NAME_BYTES) {
            throw args.error(1, "a method's name may have " + Limits.NAME_BYTES + " bytes");
        }
        if (byMethod.size() == Limits.RPC_METHODS && !byMethod.containsKey(method)) {
            throw args.error(1, "a script may have " + Limits.RPC_METHODS + " RPC methods");
        }
        byMethod.put(method, new Hook("on_rpc(" + method + ")", args.function(2)));
        return LuaValue.NONE;
    }
}
