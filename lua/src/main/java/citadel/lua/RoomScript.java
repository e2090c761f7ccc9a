package citadel.lua;

import citadel.engine.room.GameFault;
import citadel.engine.room.RoomLogic;
import citadel.engine.room.RoomScope;
import citadel.engine.room.RoomSpec;
import citadel.engine.room.Session;
import citadel.lua.Hooks.Event;
import citadel.lua.vm.Budget;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import citadel.lua.vm.PlainValue;
import java.util.List;
import java.util.Locale;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.event.Level;

/** The hooks that run in a room, and the {@code match} table that they share. */
final class RoomScript extends PlaceScript implements RoomLogic {
    private static final LuaString TICK = Lua.string("tick");

    private final RoomScope room;
    private final LuaTable match = Lua.table();
    private long ticks;

    RoomScript(ScriptState state, RoomScope room) {
        super(state, Lua.integer(room.id()));
        this.room = room;
        RoomSpec spec = room.spec();
        set("match_id", roomId);
        set("name", Lua.string(room.name()));
        set("map", Lua.string(spec.map()));
        set("mode", Lua.string(spec.mode()));
        set("max_players", Lua.integer(spec.maxPlayers()));
        set("open", LuaValue.valueOf(spec.open()));
        set("listed", LuaValue.valueOf(spec.listed()));
        set("data", spec.data() instanceof PlainValue data ? data.toLua() : Lua.table());
        set("clock_epoch", Lua.integer(1));
        set("lifecycle_generation", Lua.integer(1));
        match.rawset(TICK, Lua.integer(0));
        listMembers();
        state.addRoots(visitor -> visitor.accept(match));
        state.addHostMemory(PlainValue.sizeOf(spec.data()));
    }

    @Override
    public void created() {
        run(Event.ON_MATCH_CREATED, state.timing.hook());
    }

    @Override
    public boolean admits(Session applicant) {
        Hook hook = state.hooks.forEvent(Event.ON_ROOM_JOIN);
        if (hook == null) {
            return true;
        }
        LuaTable context = state.context(applicant);
        context.rawset(METHOD, Lua.string("room.join"));
        if (!(state.callFor(applicant, context, false, hook, context, roomId) instanceof Outcome.Returned returned)) {
            return false;
        }
        if (returned.values().isEmpty()) {
            state.report(Level.WARN, hook.name(), "on_room_join returned nothing, which refuses; return true to admit");
        }
        return returned.first().toboolean();
    }

    @Override
    public void started() {
        listMembers();
        run(Event.ON_MATCH_STARTED, state.timing.hook());
    }

    @Override
    public void joined(Session member) {
        listMembers();
        runFor(Event.ON_MATCH_JOIN, member);
    }

    @Override
    public void left(Session leaver) {
        listMembers();
        runFor(Event.ON_MATCH_LEAVE, leaver);
    }

    @Override
    public void ended(Ending ending) {
        set("termination_reason", Lua.string(ending.name().toLowerCase(Locale.ROOT)));
        run(Event.ON_MATCH_ENDED, state.timing.hook());
    }

    @Override
    public void tick() {
        state.runTimers();
        if (state.timing.tickHz() > 0) {
            match.rawset(TICK, Lua.integer(++ticks));
            run(Event.ON_MATCH_TICK, state.timing.tick());
            runOnTick();
        }
        state.reloadIfDue(match);
        if (state.isOutOfMemory()) {
            state.report(Level.ERROR, "memory", "the room is closed: its script keeps growing past its memory limit");
            room.abort();
        }
    }

    @Override
    public List<GameFault> recentFaults() {
        return state.recentFaults.newestFirst();
    }

    @Override
    public void close() {
        state.close();
    }

    private void run(Event event, Budget budget) {
        Hook hook = state.hooks.forEvent(event);
        if (hook != null) {
            state.call(hook, budget, match);
        }
    }

    private void runFor(Event event, Session session) {
        Hook hook = state.hooks.forEvent(event);
        if (hook != null) {
            LuaTable context = state.context(session);
            state.callFor(session, context, true, hook, match, context);
        }
    }

    private void listMembers() {
        LuaValue[] ids =
                room.members().stream().map(member -> Lua.integer(member.id())).toArray(LuaValue[]::new);
        set("participants", Lua.list(ids));
    }

    private void set(String field, LuaValue value) {
        match.rawset(Lua.string(field), value);
    }
}
