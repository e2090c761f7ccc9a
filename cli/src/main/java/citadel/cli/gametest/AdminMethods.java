package citadel.cli.gametest;

import citadel.api.ArgumentException;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.lua.bindings.RoomControlCalls;
import citadel.lua.bindings.RoomSpecs;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.testkit.TestEngine;
import java.util.function.Supplier;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The methods of {@code server} with which a test does what a backend does through the HTTP API. */
final class AdminMethods {
    private AdminMethods() {}

    static void define(ObjectType<TestEngine> type, PlayerMethods players) {
        /*lua-topic tests rooms.md#testing The backend's calls */
        /*lua server:create_room
         * Creates an empty room, as `POST /v1/rooms` does.
         * @param name string
         * @param spec? table|string As for `citadel.create_room`.
         * @return integer? room_id
         * @return string? reason
         */
        type.define("create_room", AdminMethods::createRoom);

        /*lua server:admin
         * Calls the `on_admin` handler of a room, or of the lobby. It runs ticks if the handler waits.
         * @param room string|integer|nil A room's name or id, or nil for the lobby.
         * @param value any
         * @return any answer Nil if the call fails.
         * @return string? reason
         */
        type.define(
                "admin",
                (engine, args) -> orReason(() -> PlainValues.toLua(engine.admin()
                        .call(args.has(2) ? RoomControlCalls.room(args, 2) : RoomRef.LOBBY, args.plain(3)))));

        /*lua server:close_room
         * Ends a room.
         * @param room string|integer A room's name or id.
         * @param reason? string What its members are told.
         * @return true? closed
         * @return string? reason
         */
        type.define(
                "close_room",
                (engine, args) -> orReason(() -> {
                    engine.admin().closeRoom(RoomControlCalls.room(args, 2), reason(args));
                    return LuaValue.TRUE;
                }));

        /*lua server:kick
         * Removes a player from its room.
         * @param player citadel.TestPlayer
         * @param reason? string What the player is told.
         * @return true? kicked
         * @return string? reason
         */
        type.define(
                "kick",
                (engine, args) -> orReason(() -> {
                    engine.admin().kick(players.type.argument(args, 2), reason(args));
                    return LuaValue.TRUE;
                }));
    }

    private static Varargs createRoom(TestEngine engine, Args args) {
        String name = args.text(2);
        RoomSpec spec = RoomSpecs.read(args, 3, name);
        try {
            return orReason(() -> Lua.integer(engine.admin().createRoom(name, spec)));
        } catch (ArgumentException e) {
            throw args.error(2, e.problem());
        }
    }

    private static String reason(Args args) {
        return args.has(3) ? args.text(3) : "";
    }

    private static Varargs orReason(Supplier<LuaValue> call) {
        try {
            return call.get();
        } catch (RoomException e) {
            return LuaValue.varargsOf(LuaValue.NIL, Lua.string(String.valueOf(e.getMessage())));
        }
    }
}
