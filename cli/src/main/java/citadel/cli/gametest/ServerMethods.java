package citadel.cli.gametest;

import citadel.api.PlainValue;
import citadel.lua.bindings.Vectors;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import citadel.map.Vec3;
import citadel.testkit.FakePlayer;
import citadel.testkit.PendingLogin;
import citadel.testkit.TestEngine;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** The methods of the {@code server} that a test gets. */
final class ServerMethods {
    final ObjectType<TestEngine> type;

    ServerMethods(PlayerMethods players, LuaBackend backend, SourcePaths gamePaths) {
        /*lua-topic tests ../guide/testing.md#move-time The server */
        /*lua server {}
         * The server of one test. Its time stands still between calls.
         * @class citadel.TestServer
         */
        type = new ObjectType<>("server", gamePaths);

        /*lua server:connect
         * Logs in a player, who is then in no room. It runs ticks if `on_login` waits, and fails if that refuses.
         * @param user_id? string What the game sees as `ctx.user_id`. Without it, the player is a guest.
         * @param claims? table What `on_login` sees as `ctx.claims`. The user id is added as `sub`.
         * @return citadel.TestPlayer player
         */
        type.define(
                "connect",
                (engine, args) -> players.wrap(startLogin(engine, args).player(), userId(args)));
        /*lua server:try_connect
         * As `connect`, but returns a refusal.
         * @param user_id? string
         * @param claims? table
         * @return citadel.TestPlayer? player
         * @return string? reason The text that the client gets.
         */
        type.define("try_connect", (engine, args) -> {
            PendingLogin login = startLogin(engine, args);
            String refusal = login.await();
            return refusal == null
                    ? players.wrap(login.player(), userId(args))
                    : LuaValue.varargsOf(LuaValue.NIL, Lua.string(refusal));
        });

        /*lua server:tick
         * Moves the time to the next tick, and runs it.
         * @param count? integer How many ticks. By default 1.
         */
        type.define("tick", (engine, args) -> {
            for (int left = args.has(2) ? args.integer(2, 0, Integer.MAX_VALUE) : 1; left > 0; left--) {
                engine.tick();
            }
            return LuaValue.NONE;
        });

        /*lua server:advance
         * Moves the time on, and runs every tick and timer on the way.
         * @param seconds number
         */
        type.define("advance", (engine, args) -> {
            engine.advance(ObjectType.seconds(args, 2));
            return LuaValue.NONE;
        });

        // TestScript.PRELUDE has this one.
        /*lua server:advance_until
         * Runs ticks until the function returns something other than nil or false. It fails if the time runs out first.
         * @param condition fun(): any
         * @param seconds? number The most game time to wait. By default 10.
         * @return any result What the function returned.
         */

        /*lua server:place
         * Teleports a player's avatar, or decides where it will appear, as `citadel.place_player` does.
         * @param player citadel.TestPlayer
         * @param position citadel.Vector
         */
        type.define("place", (engine, args) -> place(engine, players.type.argument(args, 2), Vectors.read(args, 3)));

        /*lua server:store_get
         * Gives a copy of a value in `citadel.store`, or nil.
         * @param key string
         * @return any value
         */
        type.define(
                "store_get", (engine, args) -> PlainValues.toLua(engine.store().get(Lua.bytes(args.name(2)))));

        /*lua server:store_set
         * Puts a value in `citadel.store`. Nil removes the key.
         * @param key string
         * @param value any
         */
        type.define("store_set", ServerMethods::storeSet);

        /*lua server:on_http
         * Answers the game's HTTP requests from now on. Until then they fail. A test never reaches a network.
         * @param f fun(request: citadel.TestHttpRequest): citadel.TestHttpResponse
         */
        type.define("on_http", (engine, args) -> {
            backend.handler = args.function(2);
            return LuaValue.NONE;
        });

        /*lua server:drain
         * Tells the game that the server will stop: `on_drain` runs, and no new room opens.
         * @param seconds number What `on_drain` is told.
         */
        type.define("drain", (engine, args) -> {
            engine.drain(ObjectType.seconds(args, 2));
            return LuaValue.NONE;
        });
        AdminMethods.define(type, players);
        DatabaseMethods.define(type);
    }

    private static @Nullable String userId(Args args) {
        return args.has(2) ? args.text(2) : null;
    }

    private static PendingLogin startLogin(TestEngine engine, Args args) {
        try {
            return engine.startLogin(userId(args), args.has(3) ? args.plain(3) : PlainValue.EMPTY_TABLE);
        } catch (IllegalArgumentException e) {
            throw args.error(3, String.valueOf(e.getMessage()));
        }
    }

    private static LuaValue place(TestEngine engine, FakePlayer player, Vec3 position) {
        if (player.roomId() == 0) {
            throw new ScriptError("the player is in no room");
        }
        engine.inRoom(
                player.roomId(),
                room -> room.world().place(Objects.requireNonNull(room.player(player.id())), position));
        return LuaValue.NONE;
    }

    private static LuaValue storeSet(TestEngine engine, Args args) {
        try {
            engine.store().set(Lua.bytes(args.name(2)), args.has(3) ? args.plain(3) : PlainValue.NIL);
            return LuaValue.NONE;
        } catch (IllegalStateException full) {
            throw new ScriptError(String.valueOf(full.getMessage()));
        }
    }
}
