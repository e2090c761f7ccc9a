package citadel.lua;

import citadel.engine.room.GameException;
import citadel.engine.room.LobbyLogic;
import citadel.engine.room.RoomName;
import citadel.engine.room.RoomSpec;
import citadel.engine.room.Session;
import java.util.concurrent.TimeUnit;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.event.Level;

/** The hooks that run in the lobby. */
final class LobbyScript extends PlaceScript implements LobbyLogic {
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ErrorLog errors;
    private boolean restartFailed;
    private long restartNanos;

    LobbyScript(ScriptState state, ErrorLog errors) {
        super(state, LuaValue.NIL);
        this.errors = errors;
    }

    @Override
    public boolean seesEverySession() {
        return state.hooks.hasHookForEverySession();
    }

    @Override
    public void connected(Session session) {
        run(Hooks.Event.ON_JOIN, session);
    }

    @Override
    public void disconnected(Session session) {
        run(Hooks.Event.ON_LEAVE, session);
    }

    @Override
    public RoomSpec configureRoom(Session creator, RoomName name) throws GameException {
        LuaTable context = state.context(creator);
        return RoomCreation.ask(
                state, context, name, (hook, arguments) -> state.callFor(creator, context, false, hook, arguments));
    }

    @Override
    public void tick() {
        state.runTimers();
        runOnTick();
        state.reloadIfDue(LuaValue.NIL);
        if (state.isOutOfMemory()) {
            state.report(
                    Level.ERROR, "memory", "the lobby's script starts again: it keeps growing past its memory limit");
            restart();
        } else if (restartFailed && state.timing.nanoClock().getAsLong() - restartNanos > RETRY_NANOS) {
            restart();
        }
        errors.logDueRepeats();
    }

    private void restart() {
        restartFailed = !state.restart();
        restartNanos = state.timing.nanoClock().getAsLong();
    }

    private void run(Hooks.Event event, Session session) {
        Hook hook = state.hooks.forEvent(event);
        if (hook != null) {
            LuaTable context = state.context(session);
            state.callFor(session, context, false, hook, context);
        }
    }
}
