package citadel.lua;

import citadel.api.MatchRequest;
import citadel.api.PlainValue;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptLogic;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Passes the lobby's hooks on to its script, and restarts a script that has outgrown its memory. */
final class LobbyScript extends ScopeScript implements ScriptLogic.OfLobby {
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Runnable onDrain;
    private boolean restartFailed;
    private long restartNanos;

    /** @param onDrain run when the server begins to stop */
    LobbyScript(ScriptState state, Runnable onDrain) {
        super(state, LuaValue.NIL);
        this.onDrain = onDrain;
    }

    @Override
    public boolean seesEveryPlayer() {
        return hooks.seesEveryPlayer();
    }

    @Override
    public boolean guardsLogins() {
        return hooks.guardsLogins();
    }

    @Override
    public CompletionStage<Boolean> allowLoginAsync(Player player, PlainValue claims) {
        return LoginHook.ask(state, player, claims);
    }

    @Override
    public void onConnect(Player player) {
        run(Hooks.ON_JOIN, player);
    }

    @Override
    public void onDisconnect(Player player) {
        run(Hooks.ON_LEAVE, player);
    }

    @Override
    public CompletionStage<RoomSpec> configureRoomAsync(Player creator, String name, byte[] sentName) {
        return RoomCreation.ask(state, creator, name, sentName);
    }

    @Override
    public CompletionStage<RoomSpec> configureMatchAsync(Player creator, MatchRequest request) {
        return RoomCreation.askForMatch(state, creator, request);
    }

    @Override
    public void onStop() {
        caller.waits.close("server is shutting down");
    }

    @Override
    public void onDrain(Duration timeLeft) {
        onDrain.run();
        super.onDrain(timeLeft);
    }

    @Override
    public void onTick(double seconds) {
        caller.catchUp();
        runOnTick();
        if (!state.endTick(LuaValue.NIL)) {
            caller.report(
                    Fault.error("memory", "the lobby's script starts again: it keeps growing past its memory limit"));
            restart();
        } else if (restartFailed && state.environment.host().nanoTime() - restartNanos > RETRY_NANOS) {
            restart();
        }
    }

    private void restart() {
        restartFailed = !state.restart();
        restartNanos = state.environment.host().nanoTime();
    }

    private void run(String hookName, Player player) {
        Hook hook = hooks.named(hookName);
        if (hook != null) {
            LuaTable context = caller.context(player);
            caller.call(caller.runOf(hook, context).about(player, context, Audience.ALL_BUT_SENDER));
        }
    }
}
