package citadel.lua;

import citadel.api.Departure;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.MemberCalls;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Passes a room's hooks on to its script, and keeps the {@code match} table that they share up to date. */
final class RoomScript extends ScopeScript implements RoomLogic {
    private static final LuaString TICK = Lua.string("tick");
    private static final String ENDED = "the room has ended";

    private final Room room;
    /*lua-topic hooks hooks.md#hooks Hooks */
    /*lua
     * A room. The server keeps this table up to date.
     * @class citadel.Match
     * @field match_id integer The room's id.
     * @field name string The name that it was created with.
     * @field map string The name of its map.
     * @field mode string From the spec that it was created with.
     * @field max_players integer 0 is no limit.
     * @field open boolean False if only a transfer gets in.
     * @field listed boolean Whether clients find it in the room list.
     * @field data any The `data` that it was created with, or else an empty table.
     * @field metadata citadel.Metadata What the room list shows.
     * @field reserved string[] The user ids that it was created for, whether they have entered or not.
     * @field reserved_only boolean Whether it refuses all other clients.
     * @field participants integer[] The members' ids, in ascending order.
     * @field tick integer How many ticks the room has run.
     * @field termination_reason? "final_departure"|"join_timeout"|"server_closed" Set once the room has ended.
     * @field remaining? citadel.Context[] Set once the room has ended: a `ctx` for each member that was still in it.
     * @field close_reason? string What was given to `close_room`, or "" if nothing was. Set once the room has ended in that way.
     * @field clock_epoch integer Always 1, because a room is never restarted.
     * @field lifecycle_generation integer Always 1.
     */
    private final LuaTable match = Lua.table();
    private long ticks;

    /** The id, name and spec are the room's own, except in an {@link Evaluation}, which learns them later. */
    RoomScript(ScriptState state, Room room, long id, String name, RoomSpec spec) {
        super(state, Lua.integer(id));
        this.room = room;
        set("match_id", roomId);
        set("name", Lua.string(name));
        set("map", Lua.string(spec.map()));
        set("mode", Lua.string(spec.mode()));
        showChangeable(spec);
        state.specListener = this::showChangeable;
        set("reserved", PlainValues.toLua(PlainValue.of(spec.reserved())));
        set("reserved_only", LuaValue.valueOf(spec.reservedOnly()));
        set("data", spec.data().isNil() ? Lua.table() : PlainValues.toLua(spec.data()));
        set("clock_epoch", Lua.integer(1));
        set("lifecycle_generation", Lua.integer(1));
        match.rawset(TICK, Lua.integer(0));
        listPlayers();
        state.lua.addRoots(visitor -> visitor.accept(match));
        state.lua.addHostMemory(spec.data()::sizeBytes);
    }

    @Override
    public void onCreate() {
        state.callHook(Hooks.ON_MATCH_CREATED, null, match);
    }

    @Override
    public CompletionStage<Boolean> allowJoinAsync(Player player) {
        Hook hook = hooks.named(Hooks.ON_ROOM_JOIN);
        if (hook == null) {
            return CompletableFuture.completedFuture(true);
        }
        LuaTable context = caller.context(player);
        context.rawset(METHOD, Lua.string("room.join"));
        markTransfer(player, context);
        return caller.ask(
                caller.runOf(hook, context, roomId).about(player, context, Audience.ALL_BUT_SENDER),
                outcome -> admits(hook, outcome));
    }

    private boolean admits(Hook hook, Outcome outcome) {
        if (!(outcome instanceof Outcome.Returned returned)) {
            return false;
        }
        if (returned.values().isEmpty()) {
            caller.report(
                    Fault.warning(hook.name(), "on_room_join returned nothing, which refuses; return true to admit"));
        }
        return returned.first().toboolean();
    }

    @Override
    public void onStart() {
        listPlayers();
        state.callHook(Hooks.ON_MATCH_STARTED, null, match);
    }

    @Override
    public void onJoin(Player player) {
        onPlayersChanged(Hooks.ON_MATCH_JOIN, player, context -> markTransfer(player, context));
    }

    @Override
    public void onLeave(Player player, Departure departure) {
        state.world.whileLeaving(
                player,
                () -> onPlayersChanged(
                        Hooks.ON_MATCH_LEAVE, player, context -> MemberCalls.describe(departure, context)));
        // A kicked player is forgotten only when its session is next read, which may be much later.
        caller.waits.onLeft(player);
    }

    @Override
    public void onEnd(EndReason reason) {
        String closeReason = room.closeReason();
        set("close_reason", closeReason == null ? LuaValue.NIL : Lua.string(closeReason));
        set("termination_reason", Lua.string(reason.name().toLowerCase(Locale.ROOT)));
        caller.waits.close(ENDED);
        if (hooks.has(Hooks.ON_MATCH_ENDED)) {
            set(
                    "remaining",
                    Lua.list(room.players().stream().map(caller::context).toArray(LuaValue[]::new)));
            state.callHook(Hooks.ON_MATCH_ENDED, null, match);
        }
    }

    @Override
    public void onTick(double seconds) {
        caller.catchUp();
        if (timing.tickHz() > 0) {
            match.rawset(TICK, Lua.integer(++ticks));
            Hook hook = hooks.named(Hooks.ON_MATCH_TICK);
            if (hook != null) {
                caller.callTickHook(hook, match);
            }
            runOnTick();
        }
        if (!state.endTick(match)) {
            caller.report(Fault.error("memory", "the room is closed: its script keeps growing past its memory limit"));
            room.close();
        }
    }

    @Override
    public void close() {
        // A room can end before its first hook, when tasks of its top-level code are already waiting.
        caller.waits.close(ENDED);
        caller.waits.endAll(ENDED);
        state.lua.close();
    }

    private void onPlayersChanged(String hookName, Player player, Consumer<LuaTable> addFields) {
        listPlayers();
        Hook hook = hooks.named(hookName);
        if (hook != null) {
            LuaTable context = caller.context(player);
            addFields.accept(context);
            caller.call(caller.runOf(hook, match, context).about(player, context, Audience.ALL));
        }
    }

    private static void markTransfer(Player player, LuaTable context) {
        if (player.isTransferring()) {
            context.rawset(Lua.string("transferred"), LuaValue.TRUE);
        }
    }

    private void showChangeable(RoomSpec spec) {
        set("max_players", Lua.integer(spec.maxPlayers()));
        set("open", LuaValue.valueOf(spec.open()));
        set("listed", LuaValue.valueOf(spec.listed()));
        set("metadata", PlainValues.toLua(PlainValue.of(spec.metadata())));
    }

    private void listPlayers() {
        LuaValue[] ids =
                room.players().stream().map(player -> Lua.integer(player.id())).toArray(LuaValue[]::new);
        set("participants", Lua.list(ids));
    }

    private void set(String field, LuaValue value) {
        match.rawset(Lua.string(field), value);
    }
}
