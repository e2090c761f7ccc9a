package citadel.cli.gametest;

import static citadel.lua.bindings.Results.set;

import citadel.lua.vm.Lua;
import citadel.testkit.FakePlayer;
import citadel.testkit.Notice;
import java.util.Locale;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The methods with which a test's player loses its connection, and sees what the game has done to it. */
final class ConnectionMethods {
    private ConnectionMethods() {}

    static void define(ObjectType<FakePlayer> type) {
        /*lua-topic tests ../guide/testing.md#play Players */
        /*lua player:drop
         * Loses the connection. The player keeps its seat for `transport.resume_grace_ms`, and hears nothing until it resumes.
         */
        type.define("drop", (player, args) -> {
            player.drop();
            return LuaValue.NONE;
        });

        /*lua player:resume
         * Connects again after `drop`, and gets the messages that were missed.
         * @return boolean resumed False if the session has ended.
         */
        type.define("resume", (player, args) -> LuaValue.valueOf(player.resume()));

        /*lua player:connected
         * Whether the player has a connection, which neither side has closed.
         * @return boolean connected
         */
        type.define("connected", (player, args) -> LuaValue.valueOf(player.isConnected()));

        /*lua
         * @class citadel.Notice
         * @field cause "kicked"|"room_closed"|"transferred"|"disconnected" What the game has done.
         * @field reason string The game's own words, which may be empty.
         */
        /*lua player:notice
         * Gives the latest kick, closed room, transfer or disconnect that the player has been told of.
         * @return citadel.Notice? notice
         */
        type.define("notice", (player, args) -> {
            Notice notice = player.lastNotice();
            if (notice == null) {
                return LuaValue.NIL;
            }
            LuaTable table = Lua.table();
            set(table, "cause", Lua.string(notice.cause().name().toLowerCase(Locale.ROOT)));
            set(table, "reason", Lua.string(notice.reason()));
            return table;
        });
    }
}
