package citadel.lua.bindings;

import citadel.api.PlainValue;
import citadel.api.Room;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.util.List;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The calls that change a room, create others and send messages to them. */
public final class RoomControlCalls {
    private static final Varargs TOO_MANY_MESSAGES =
            LuaValue.varargsOf(LuaValue.NIL, Lua.string("too many messages to rooms; try again later"));

    private RoomControlCalls() {}

    static void define(Calls calls) {
        /*lua-topic hooks rooms.md Rooms */
        /*lua set_room
         * Changes this room. `match` and the room list follow. It is an error in the lobby.
         * @param changes citadel.RoomChanges
         */
        calls.add("set_room", (bindings, args) -> {
            if (!(bindings.scope instanceof Room room)) {
                throw new ScriptError("set_room can be called only in a room, and this is the lobby");
            }
            RoomSpec spec = RoomSpecs.change(args, 1, room.spec());
            room.setSpec(spec);
            bindings.host.onSpecChanged(spec);
            return LuaValue.NONE;
        });
        /*lua create_room
         * Creates an empty room on any node, and waits until its `on_match_created` has run. `on_room_create` does not run.
         * @param name string
         * @param spec? citadel.RoomSpec|string A table, or a map's name.
         * @return integer? room_id
         * @return string? reason Such as "the name is taken".
         */
        calls.add("create_room", RoomControlCalls::create, "name", "spec");
        /*lua send_to_room
         * Sends a value to the `on_room_message` of a room on any node. It does not wait. If there is no such room, the message
         * is dropped with a warning.
         * @param to string|integer|citadel.Sender A room's name or id, or the `from` of a message.
         * @param value citadel.Plain Up to 64 KiB.
         * @return true? queued
         * @return string? reason Given if the script sends too much.
         */
        calls.add("send_to_room", RoomControlCalls::send, "name", "value");
        /*lua on_room_message
         * Runs when a room or a lobby has sent a value here with `send_to_room`.
         * @param f fun(value: any, from: citadel.Sender)
         */
        calls.addHook(Hooks.ON_ROOM_MESSAGE);
        /*lua on_admin
         * Runs when the backend calls this room or lobby through the HTTP API. It may wait, and has 10 seconds to return the answer.
         * Return nil and a reason to fail with that reason.
         * @param f fun(value: any): citadel.Plain?, string?
         */
        calls.addHook(Hooks.ON_ADMIN);
    }

    /*lua
     * Where a message came from. Pass it to `send_to_room` to reply. It is a plain value.
     * @class citadel.Sender
     * @field name? string The room's name; nil for a lobby.
     * @field room_id? integer The room's id; nil for a lobby.
     * @field lobby? true Set for a lobby.
     * @field node? string The lobby's node, in a cluster. With none, `send_to_room` takes the lobby of its own node.
     */
    public static LuaTable describe(RoomRef sender) {
        LuaTable table = Lua.table();
        String name = sender.name();
        String node = sender.node();
        if (name != null) {
            Results.set(table, "name", Lua.string(name));
            Results.set(table, "room_id", Lua.integer(sender.id()));
        } else {
            Results.set(table, "lobby", LuaValue.TRUE);
            Results.set(table, "node", node == null ? LuaValue.NIL : Lua.string(node));
        }
        return table;
    }

    private static Varargs create(WorldBindings bindings, Args args) {
        Scope scope = bindings.scope;
        String name = args.text(1);
        bindings.host.checkRoomName(name);
        RoomSpec spec = RoomSpecs.read(args, 2, name);
        return bindings.waits.awaitWork(args, () -> scope.createRoom(name, spec), Lua::integer);
    }

    private static Varargs send(WorldBindings bindings, Args args) {
        RoomRef to = receiver(args);
        PlainValue value = args.plain(2);
        if (bindings.host.isAtTopLevel()) {
            throw new ScriptError(
                    "top-level code runs in every room, so it cannot call send_to_room; use a hook or a task");
        }
        return bindings.scope.sendToRoom(to, value) ? LuaValue.TRUE : TOO_MANY_MESSAGES;
    }

    private static RoomRef receiver(Args args) {
        if (!args.get(1).istable()) {
            return room(args, 1);
        }
        Fields sender = new Fields(args, 1, List.of("name", "room_id", "lobby", "node"));
        String name = sender.text("name");
        if (sender.strictFlag("lobby", false) == (name != null)) {
            throw sender.error("it must have either a name, or lobby = true");
        }
        return name != null ? RoomRef.named(name) : new RoomRef(null, 0, sender.text("node"));
    }

    /** Reads a room's name or id. A number is never taken for a name, since a client could make a room of that name. */
    public static RoomRef room(Args args, int position) {
        if (!Lua.isNumber(args.get(position))) {
            return RoomRef.named(args.text(position));
        }
        long id = args.integer(position);
        if (id < 1) {
            throw args.error(position, "a room's id must be 1 or more");
        }
        return RoomRef.withId(id);
    }
}
