package citadel.lua.bindings;

import citadel.api.Departure;
import citadel.api.Player;
import citadel.api.Room;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The calls that remove and move players, and that close a room. */
public final class MemberCalls {
    /*lua-topic hooks members.md Kicks, transfers and lost connections */

    public static final String ON_DROP = "on_drop";
    public static final String ON_RESUME = "on_resume";

    private static final String NOT_HERE = "the player is not here";

    private MemberCalls() {}

    static void define(Calls calls) {
        /*lua kick
         * Sends a member of this room to the lobby, and tells it why. None of its frames reaches the room after this call.
         * Its seat is freed, and `on_match_leave` runs, once the hook has returned or waits.
         * @param participant integer
         * @param reason? string It is cut to 256 bytes.
         * @return true? kicked
         * @return string? why_not
         */
        calls.add("kick", MemberCalls::kick);

        /*lua disconnect
         * Tells a client why, closes its connection and ends its session, which cannot resume. What the hook has sent so far
         * goes out first.
         * @param participant integer A member, or `ctx.sender`. In the lobby, any client of this node.
         * @param reason? string It is cut to 256 bytes.
         * @return true? disconnected
         * @return string? why_not
         */
        calls.add("disconnect", MemberCalls::disconnect);

        /*lua close_room
         * Ends the room once the hook has returned or waits. Its members are told why, and go to the lobby.
         * @param reason? string It is cut to 256 bytes.
         * @return true? closed
         * @return string? why_not
         */
        calls.add("close_room", (room, args) -> {
            String reason = reason(args, 1);
            if (!(room.scope instanceof Room closing)) {
                return refusal("the lobby cannot be closed");
            }
            closing.close(reason);
            return LuaValue.TRUE;
        });

        /*lua transfer
         * Moves a client, with its `ctx.data`, to an existing room on any node, and waits until it is in. A refused client
         * stays where it was.
         * @param participant integer A member. In the lobby, any client of this node.
         * @param name string The room's name.
         * @return true? transferred
         * @return string? why_not
         */
        calls.add("transfer", MemberCalls::transfer);

        /*lua on_drop
         * Runs when a client has lost its connection and may still resume: in its room, or else in the lobby.
         * @param f fun(ctx: citadel.Context)
         */
        calls.addHook(ON_DROP);

        /*lua on_resume
         * Runs when a client for which `on_drop` has run has a connection again.
         * @param f fun(ctx: citadel.Context)
         */
        calls.addHook(ON_RESUME);
    }

    /*lua
     * @class citadel.LeaveContext: citadel.Context
     * @field cause "left"|"kicked"|"transferred"|"disconnected"|"connection_ended" Why the client has left the room.
     * @field reason? string What was given to `kick` or `disconnect`, or "" if nothing was. It is nil for the other causes.
     */

    /** Adds the fields of a {@code citadel.LeaveContext}. */
    public static void describe(Departure departure, LuaTable context) {
        Departure.Cause cause = departure.cause();
        Results.set(context, "cause", Results.word(cause));
        if (cause == Departure.Cause.KICKED || cause == Departure.Cause.DISCONNECTED) {
            Results.set(context, "reason", Lua.string(departure.reason()));
        }
    }

    private static Varargs kick(WorldBindings room, Args args) {
        Player player = room.scope.player(args.integer(1));
        String reason = reason(args, 2);
        if (!(room.scope instanceof Room own)) {
            return refusal("only a room can kick; the lobby can disconnect");
        }
        return player != null && own.kick(player, reason) ? LuaValue.TRUE : refusal(NOT_HERE);
    }

    private static Varargs disconnect(WorldBindings room, Args args) {
        Player player = playerOrSender(room, args.integer(1));
        String reason = reason(args, 2);
        if (player == null) {
            return refusal(NOT_HERE);
        }
        room.host.sendQueuedTo(player);
        return room.scope.disconnect(player, reason) ? LuaValue.TRUE : refusal(NOT_HERE);
    }

    private static Varargs transfer(WorldBindings room, Args args) {
        Player player = room.scope.player(args.integer(1));
        if (Lua.isNumber(args.get(2))) {
            // As a name, the id that create_room gives would lead to a room that any client can create.
            throw args.error(2, "a room's name expected, not its id");
        }
        String name = Lua.text(args.name(2));
        if (player == null) {
            return refusal(NOT_HERE);
        }
        return room.waits.awaitWork(args, () -> room.scope.transfer(player, name), none -> LuaValue.TRUE);
    }

    private static @Nullable Player playerOrSender(WorldBindings room, long id) {
        Player sender = room.host.sender();
        return sender != null && sender.id() == id ? sender : room.scope.player(id);
    }

    private static String reason(Args args, int position) {
        return args.has(position) ? args.text(position) : "";
    }

    private static Varargs refusal(String reason) {
        return LuaValue.varargsOf(LuaValue.NIL, Lua.string(reason));
    }
}
