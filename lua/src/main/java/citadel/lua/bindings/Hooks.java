package citadel.lua.bindings;

import citadel.api.Message;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The hooks that one state has registered, and the calls that register those of rooms, messages and RPCs. */
public final class Hooks {
    /** A function that a script has asked to be called. The name is for the log. */
    public record Hook(String name, LuaFunction function) {}

    /** The hooks that are registered by a call of their own name. {@link #declare} fills it, so it must come first. */
    private static final List<String> NAMES = new ArrayList<>();

    /*lua-topic hooks hooks.md#hooks Hooks */
    public static final String ON_LOGIN = declare(
            /*lua on_login
             * Runs in the lobby before a client, or a guest, is told that it has logged in. Nil or true admits it. False or an
             * error refuses it, and a string after false tells the client why.
             * @param f fun(ctx: citadel.LoginContext): boolean?, string?
             */
            "on_login");
    public static final String ON_JOIN = declare(
            /*lua on_join
             * Runs in the lobby when a client has logged in. For a client that enters a room, use `on_match_join`.
             * @param f fun(ctx: citadel.Context)
             */
            "on_join");

    public static final String ON_LEAVE = declare(
            /*lua on_leave
             * Runs in the lobby when a client's session has ended, after the client has left its room.
             * @param f fun(ctx: citadel.Context)
             */
            "on_leave");

    public static final String ON_TICK = declare(
            /*lua on_tick
             * Runs on each tick of the lobby and of every room. `dt` is the nominal period in seconds, and `room_id` is nil in the lobby.
             * @param f fun(dt: number, room_id?: integer)
             */
            "on_tick");

    public static final String ON_DRAIN = declare(
            /*lua on_drain
             * Runs in the lobby and in every room when the server has been told to stop. It ends the remaining rooms in that many seconds.
             * @param f fun(seconds: number, room_id?: integer)
             */
            "on_drain");

    public static final String ON_ROOM_CREATE = declare(
            /*lua on_room_create
             * Runs in the lobby when a client names a room that does not exist. Return a map's name, a table, or nil for the defaults.
             * False or an error refuses the room. It also runs when `citadel.match` finds no room, and `name` is then chosen by the server.
             * @param f fun(ctx: citadel.CreateContext, name: string): citadel.RoomSpec|string|boolean|nil
             */
            "on_room_create");

    public static final String ON_ROOM_JOIN = declare(
            /*lua on_room_join
             * Runs in a room when a client other than the creator asks for a free seat. Return true to admit it. False, no result or an
             * error refuses it.
             * @param f fun(ctx: citadel.RequestContext, room_id: integer): boolean
             */
            "on_room_join");

    public static final String ON_MATCH_CREATED = declare(
            /*lua on_match_created
             * Runs before any other hook of a room. Spawn the room's actors here.
             * @param f fun(match: citadel.Match)
             */
            "on_match_created");

    public static final String ON_MATCH_STARTED = declare(
            /*lua on_match_started
             * Runs when the room's first member is in, before its `on_match_join`.
             * @param f fun(match: citadel.Match)
             */
            "on_match_started");

    public static final String ON_MATCH_JOIN = declare(
            /*lua on_match_join
             * Runs when a client has entered the room.
             * @param f fun(match: citadel.Match, ctx: citadel.Context)
             */
            "on_match_join");

    public static final String ON_MATCH_LEAVE = declare(
            /*lua on_match_leave
             * Runs when a client has left the room, and is no longer in `match.participants`.
             * @param f fun(match: citadel.Match, ctx: citadel.LeaveContext)
             */
            "on_match_leave");

    public static final String ON_MATCH_ENDED = declare(
            /*lua on_match_ended
             * Runs when the room is empty and waits for nobody, or is closed. No `on_match_leave` follows for the members
             * in `match.remaining`.
             * @param f fun(match: citadel.Match)
             */
            "on_match_ended");

    public static final String ON_MATCH_TICK = declare(
            /*lua on_match_tick
             * Runs on each tick of a room, before `on_tick`.
             * @param f fun(match: citadel.Match)
             */
            "on_match_tick");

    public static final String ON_RELOAD = declare(
            /*lua on_reload
             * Runs after the script has been reloaded, which has ended its timers, tasks and waiting hooks. `match` is nil in the lobby.
             * @param f fun(match?: citadel.Match)
             */
            "on_reload");

    public static final String BEFORE_REALTIME = declare(
            /*lua before_realtime
             * Sees every frame from a client before any other hook does. Nil or true lets it through, and anything else drops it.
             * @param f fun(ctx: citadel.FrameContext, body: string): boolean?
             */
            "before_realtime");

    public static final String AFTER_REALTIME = declare(
            /*lua after_realtime
             * Sees every frame from a client once it has been handled or dropped.
             * @param f fun(ctx: citadel.RoutedContext, body: string)
             */
            "after_realtime");

    // RoomControlCalls declares these two.
    public static final String ON_ROOM_MESSAGE = "on_room_message";
    public static final String ON_ADMIN = "on_admin";

    /** For the name of an RPC method, a map, a mode or a data file. */
    public static final int MAX_NAME_BYTES = 1024;

    private static final List<String> GUARDS = List.of(ON_LOGIN, ON_ROOM_CREATE, ON_ROOM_JOIN, BEFORE_REALTIME);
    private static final List<String> FOR_EVERY_PLAYER = List.of(ON_LOGIN, ON_JOIN, BEFORE_REALTIME, AFTER_REALTIME);
    private static final String RESERVED_METHODS = "citadel.";
    private static final int MAX_METHODS = 1000;

    private Map<String, Hook> byName = new HashMap<>();
    private Map<Integer, Hook> byKind = new HashMap<>();
    private Map<String, Hook> byMethod = new HashMap<>();

    /** Never cleared, or a join could slip past an interceptor in the middle of a reload. */
    private volatile boolean seesEveryPlayer;

    /** Never cleared, for the same reason. */
    private volatile boolean guardsLogins;

    private static String declare(String name) {
        NAMES.add(name);
        return name;
    }

    /** Adds the calls. {@code onMessageHook} gets the name and the kind of each message hook that is registered. */
    public void install(LuaTable citadel, ObjIntConsumer<String> onMessageHook) {
        for (String name : NAMES) {
            Lua.define(citadel, name, args -> {
                set(name, args.function(1));
                return LuaValue.NONE;
            });
        }
        /*lua on_message
         * Runs when a client sends a message of that kind: in its room, or else in the lobby.
         * @param kind integer
         * @param f fun(ctx: citadel.MessageContext, body: string)
         */
        Lua.define(citadel, "on_message", args -> {
            int kind = args.integer(1, 0, Message.MAX_KIND);
            Hook hook = new Hook("on_message(" + kind + ")", args.function(2));
            onMessageHook.accept(hook.name(), kind);
            byKind.put(kind, hook);
            return LuaValue.NONE;
        });
        /*lua on_rpc
         * Runs when a client calls that method: in its room, or else in the lobby. Return the reply.
         * @param method string Names that begin with "citadel." are reserved.
         * @param f fun(ctx: citadel.RequestContext, body: string): string|number
         */
        Lua.define(citadel, "on_rpc", this::onRpc);
    }

    /** Registers a hook, in place of any earlier one of that name. */
    public void set(String name, LuaFunction function) {
        byName.put(name, new Hook(name, function));
        if (name.equals(ON_LOGIN)) {
            guardsLogins = true;
        }
        if (FOR_EVERY_PLAYER.contains(name)) {
            seesEveryPlayer = true;
        }
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    public @Nullable Hook named(String name) {
        return byName.get(name);
    }

    public @Nullable Hook forKind(int kind) {
        return byKind.get(kind);
    }

    public @Nullable Hook forMethod(String method) {
        return byMethod.get(method);
    }

    /** Whether a hook for logins or for all frames has ever been registered. May be called from any thread. */
    public boolean seesEveryPlayer() {
        return seesEveryPlayer;
    }

    /** Whether {@code on_login} has ever been registered. May be called from any thread. */
    public boolean guardsLogins() {
        return guardsLogins;
    }

    /** The names of the registered hooks that decide what a client may do. */
    public List<String> guards() {
        return GUARDS.stream().filter(byName::containsKey).toList();
    }

    public int count() {
        return byName.size() + byKind.size() + byMethod.size();
    }

    /** Removes them all, and returns what puts them back in place of any new ones. */
    public Runnable setAside() {
        Map<String, Hook> names = byName;
        Map<Integer, Hook> kinds = byKind;
        Map<String, Hook> methods = byMethod;
        byName = new HashMap<>();
        byKind = new HashMap<>();
        byMethod = new HashMap<>();
        return () -> {
            byName = names;
            byKind = kinds;
            byMethod = methods;
        };
    }

    public List<Hook> all() {
        return Stream.of(byName, byKind, byMethod)
                .flatMap(hooks -> hooks.values().stream())
                .toList();
    }

    public void visit(Consumer<LuaValue> visitor) {
        for (Map<?, Hook> hooks : List.of(byName, byKind, byMethod)) {
            hooks.values().forEach(hook -> visitor.accept(hook.function()));
        }
    }

    private LuaValue onRpc(Args args) {
        String method = args.text(1);
        if (method.startsWith(RESERVED_METHODS)) {
            throw args.error(1, "methods that begin with '" + RESERVED_METHODS + "' are reserved for the server");
        }
        if (args.string(1).length() > MAX_NAME_BYTES) {
            throw args.error(1, "a method's name may have " + MAX_NAME_BYTES + " bytes");
        }
        if (byMethod.size() == MAX_METHODS && !byMethod.containsKey(method)) {
            throw args.error(1, "a script may have " + MAX_METHODS + " RPC methods");
        }
        byMethod.put(method, new Hook("on_rpc(" + method + ")", args.function(2)));
        return LuaValue.NONE;
    }
}
