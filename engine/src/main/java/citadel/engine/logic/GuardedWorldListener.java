package citadel.engine.logic;

import citadel.api.Actor;
import citadel.api.Logic;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.World.EventType;
import citadel.api.WorldListener;
import citadel.api.runtime.ScriptLogic;
import citadel.map.Marker;
import citadel.spatial.movement.CrowdEvent;

/** Calls the world's hooks of game logic with the same protection as its other hooks. */
record GuardedWorldListener(LogicRunner runner, Logic logic) implements WorldListener {
    private static final ClassValue<Boolean> HEARS_NPCS = LogicRunner.overridesAny(WorldListener.class, "onNpcEvent");
    private static final ClassValue<Boolean> HEARS_VOLUMES =
            LogicRunner.overridesAny(WorldListener.class, "onVolumeEnter", "onVolumeExit");

    /** Also turns off the events that Java logic has no hook for, since they cost time. A script does that itself. */
    static WorldListener of(LogicRunner runner) {
        Logic logic = runner.logic();
        if (!(logic instanceof ScriptLogic)) {
            if (!HEARS_NPCS.get(logic.getClass())) {
                runner.world().setEventsEnabled(EventType.NPC, false);
            }
            if (!HEARS_VOLUMES.get(logic.getClass())) {
                runner.world().setEventsEnabled(EventType.VOLUME, false);
            }
        }
        return new GuardedWorldListener(runner, logic);
    }

    @Override
    public void onNpcEvent(Npc npc, CrowdEvent event) {
        runner.run("onNpcEvent", () -> logic.onNpcEvent(npc, event));
    }

    @Override
    public void onVolumeEnter(Actor actor, Marker volume) {
        runner.run("onVolumeEnter", () -> logic.onVolumeEnter(actor, volume));
    }

    @Override
    public void onVolumeExit(Actor actor, Marker volume) {
        runner.run("onVolumeExit", () -> logic.onVolumeExit(actor, volume));
    }

    @Override
    public void onMoveRejected(Player player, RejectedMove move) {
        runner.run("onMoveRejected", () -> logic.onMoveRejected(player, move));
    }

    @Override
    public void onShot(Player player, Shot shot) {
        runner.run("onShot", () -> logic.onShot(player, shot));
    }
}
