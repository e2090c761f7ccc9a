package citadel.lua.bindings;

import citadel.api.Actor;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.api.World;
import citadel.api.WorldListener;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.Marker;
import citadel.spatial.movement.CrowdEvent;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.spi.LoggingEventBuilder;

/** Joins one Lua state to its {@link World}: the script's calls go in, and the world's events come out as hooks. */
public final class WorldBindings implements WorldListener {
    /** What the bindings need from the script that they belong to. */
    public interface Host {

        /** Calls a hook that is registered. If there is a sender, its {@code ctx} goes before the arguments. */
        void callHook(String name, @Nullable Player sender, LuaValue... arguments);

        /**
         * Says that a call has put something in the world, so that a reload can remove what top-level code made.
         *
         * @param actorId 0 if it is not an actor
         */
        void created(long actorId, Runnable remove);

        /** The client that the running hook is about, unless it has left. */
        @Nullable
        Player sender();

        /** Sends a client at once what the running hook has queued for it. */
        void sendQueuedTo(Player player);

        boolean isAtTopLevel();

        /** Throws an {@link citadel.api.ArgumentException} if no room can have that name. */
        void checkRoomName(String name);

        /** Says that the script has changed its room, so that {@code match} can follow. */
        void onSpecChanged(RoomSpec spec);

        /** The log line for a query on a map that is not there. Clients can cause these, so the host limits them. */
        LoggingEventBuilder unknownMap(String name);
    }

    private static final Calls CALLS = new Calls();

    static {
        MapCalls.define(CALLS);
        QueryCalls.define(CALLS);
        ObstacleCalls.define(CALLS);
        ActorCalls.define(CALLS);
        NpcCalls.define(CALLS);
        PhysicsCalls.define(CALLS);
        PlayerCalls.define(CALLS);
        MemberCalls.define(CALLS);
        RoomControlCalls.define(CALLS);
        PropertyCalls.define(CALLS);
    }

    final Scope scope;
    final World world;
    final Hooks hooks;
    final Waits waits;
    final Host host;
    /** The unknown map names that this state has logged. */
    final Set<String> unknownMaps = new HashSet<>();

    /** The player whose leave hook is running. It is no longer among the scope's players, but still has its avatar. */
    private @Nullable Player leaving;

    /** Turns off the events that cost time. Registering a hook turns its event on. */
    public WorldBindings(Scope scope, Hooks hooks, Waits waits, Host host) {
        this.scope = scope;
        world = scope.world();
        this.hooks = hooks;
        this.waits = waits;
        this.host = host;
        for (World.EventType type : World.EventType.values()) {
            world.setEventsEnabled(type, false);
        }
    }

    /** Adds the calls to the {@code citadel} table. */
    public void install(LuaTable citadel) {
        CALLS.install(citadel, this);
    }

    /** Runs the hook for a player who has left, in which its properties can still be read and set. */
    public void whileLeaving(Player player, Runnable hook) {
        leaving = player;
        try {
            hook.run();
        } finally {
            leaving = null;
        }
    }

    /** The scope's player with that id, or the one who is leaving, or null. */
    @Nullable
    Player playerOrLeaver(long id) {
        return leaving != null && leaving.id() == id ? leaving : scope.player(id);
    }

    @Override
    public void onNpcEvent(Npc npc, CrowdEvent event) {
        if (hooks.has(NpcCalls.ON_EVENT)) {
            host.callHook(NpcCalls.ON_EVENT, null, Lua.integer(npc.id()), Results.word(event));
        }
    }

    @Override
    public void onVolumeEnter(Actor actor, Marker volume) {
        crossed(ActorCalls.ON_ENTER, actor, volume);
    }

    @Override
    public void onVolumeExit(Actor actor, Marker volume) {
        crossed(ActorCalls.ON_EXIT, actor, volume);
    }

    private void crossed(String hook, Actor actor, Marker volume) {
        if (hooks.has(hook)) {
            host.callHook(hook, null, Lua.integer(actor.id()), MapCalls.marker(volume));
        }
    }

    @Override
    public void onMoveRejected(Player player, RejectedMove move) {
        if (hooks.has(PlayerCalls.ON_MOVE_REJECTED)) {
            host.callHook(PlayerCalls.ON_MOVE_REJECTED, player, PlayerCalls.describe(move));
        }
    }

    @Override
    public void onShot(Player player, Shot shot) {
        if (hooks.has(PlayerCalls.ON_SHOT)) {
            host.callHook(PlayerCalls.ON_SHOT, player, PlayerCalls.describe(shot));
        }
    }

    /** The actor whose id is the argument at that position, or null if the world has none. */
    @Nullable
    Actor actor(Args args, int position) {
        long id = args.integer(position);
        return id == (int) id ? world.actor((int) id) : null;
    }
}
