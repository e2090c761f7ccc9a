package citadel.cli.gametest;

import citadel.api.PlainValue;
import citadel.api.RpcReply;
import citadel.cli.gametest.PlayerMethods.Request;
import citadel.engine.room.PlainJson;
import citadel.lua.vm.Args;
import citadel.lua.vm.PlainValues;
import citadel.testkit.FakePlayer;
import citadel.testkit.FakePlayer.PendingRpc;
import org.luaj.vm2.LuaValue;

/** The methods with which a test's players call {@code citadel.match}. */
final class MatchMethods {
    private MatchMethods() {}

    static void define(ObjectType<FakePlayer> type, ObjectType<Request> requests) {
        /*lua-topic tests ../guide/testing.md#play Players */
        /*lua
         * @class citadel.MatchedRoom
         * @field id integer The room's id.
         * @field name string Its name.
         * @field created boolean Whether it was made for this request.
         */
        /*lua player:match
         * Calls `citadel.match`, and returns when the player is in the room. It fails if the server refuses.
         * @param request? table The RPC's fields, such as `map`, `mode` and `metadata`.
         * @return citadel.MatchedRoom room
         */
        type.define("match", (player, args) -> PlainValues.toLua(player.match(matchRequest(args))));
        /*lua player:start_match
         * As `match`, with no time passing. Use it for each member of a party, or to test a refusal. The request's
         * `wait` gives the room, or nil and the reason.
         * @param request? table
         * @return citadel.TestRequest request
         */
        type.define("start_match", (player, args) -> {
            PendingRpc call = player.startMatch(matchRequest(args));
            return requests.wrap(new Request(() -> call.reply() != null, () -> {
                RpcReply reply = call.await();
                return reply.ok() ? PlainValues.toLua(PlainJson.parse(reply.text())) : PlayerMethods.describe(reply);
            }));
        });
        /*lua player:cancel_match
         * Withdraws the player's request for a match.
         * @return boolean cancelled False if it had none.
         */
        type.define("cancel_match", (player, args) -> LuaValue.valueOf(player.cancelMatch()));
    }

    private static PlainValue matchRequest(Args args) {
        return args.has(2) ? args.plain(2) : PlainValue.EMPTY_TABLE;
    }
}
