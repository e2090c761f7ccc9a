package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.ArgumentException;
import citadel.api.GameException;
import citadel.api.MatchRequest;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.RoomSpecs;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValues;
import citadel.lua.vm.ScriptError;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Runs {@code on_room_create} and reads its result. The hook guards the room, so whatever is in doubt refuses it. */
final class RoomCreation {
    /*lua-topic hooks hooks.md#hooks Hooks */
    /*lua
     * @class citadel.CreateContext: citadel.RequestContext
     * @field match? citadel.MatchRequest Set if the room is for `citadel.match`.
     */
    /*lua
     * What a client has asked of `citadel.match`. The room is refused unless it fits.
     * @class citadel.MatchRequest
     * @field map? string Nil if any map will do.
     * @field mode? string Nil if any mode will do.
     * @field metadata table<string, string|number|boolean> The values that the room's metadata must have.
     * @field ranges table<string, {min: number, max: number}> The ranges in which numbers of its metadata must lie.
     * @field party_size integer How many seats are needed; 1 for a player alone.
     */
    private static final LuaString MATCH = Lua.string("match");

    private RoomCreation() {}

    /**
     * Asks what the room is to be like.
     *
     * @param creator null in an {@link Evaluation}
     * @param sentName the name as the client sent it, which the hook gets
     * @return fails with a {@link GameException} if the hook fails or its result is not understood, which has then been
     *     reported
     */
    static CompletableFuture<RoomSpec> ask(ScriptState state, @Nullable Player creator, String name, byte[] sentName) {
        return ask(state, creator, name, sentName, null);
    }

    /** A hook that does not read {@code ctx.match} cannot tell this from a join by the room's name. */
    static CompletableFuture<RoomSpec> askForMatch(ScriptState state, Player creator, MatchRequest request) {
        return ask(state, creator, request.roomName(), request.roomName().getBytes(UTF_8), request);
    }

    private static CompletableFuture<RoomSpec> ask(
            ScriptState state, @Nullable Player creator, String name, byte[] sentName, @Nullable MatchRequest match) {
        Hook hook = state.hooks.named(Hooks.ON_ROOM_CREATE);
        if (hook == null) {
            return CompletableFuture.completedFuture(match == null ? RoomSpec.onMap(name) : match.spec());
        }
        HookCaller caller = state.caller;
        LuaTable context = creator == null ? HookCaller.context(0, Lua.table()) : caller.context(creator);
        context.rawset(ScopeScript.METHOD, Lua.string("room.create"));
        if (match != null) {
            context.rawset(MATCH, describe(match));
        }
        HookRun run = caller.runOf(hook, context, Lua.string(sentName));
        if (creator != null) {
            run.about(creator, context, Audience.ALL_BUT_SENDER);
        }
        return caller.ask(run, outcome -> {
            if (outcome instanceof Outcome.Returned returned) {
                try {
                    return read(returned.first(), name);
                } catch (ScriptError | ArgumentException e) {
                    caller.report(
                            Fault.error(hook.name(), "the result of on_room_create is refused: " + e.getMessage()));
                }
            }
            throw new GameException("game script failed to create the room");
        });
    }

    private static LuaValue describe(MatchRequest match) {
        Map<String, Object> ranges = new LinkedHashMap<>();
        match.ranges()
                .forEach((key, range) -> ranges.put(
                        key, PlainValue.EMPTY_TABLE.with("min", range.min()).with("max", range.max())));
        return PlainValues.toLua(PlainValue.EMPTY_TABLE
                .with("map", match.map())
                .with("mode", match.mode())
                .with("metadata", match.metadata())
                .with("ranges", ranges)
                .with("party_size", match.partySize()));
    }

    private static RoomSpec read(LuaValue result, String name) {
        if (result.isnil() || result.raweq(LuaValue.TRUE)) {
            return RoomSpec.onMap(name);
        }
        if (result.raweq(LuaValue.FALSE)) {
            return RoomSpec.REFUSED;
        }
        if (!(result instanceof LuaString) && !result.istable()) {
            throw new ScriptError("it must be a map's name, a table, a Boolean or nil, not a " + result.typename());
        }
        return RoomSpecs.read(result, name);
    }
}
