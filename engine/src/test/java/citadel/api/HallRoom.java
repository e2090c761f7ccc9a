package citadel.api;

import citadel.api.runtime.ScriptHost;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.settings.EngineSettings;
import citadel.fixtures.Blockout;
import citadel.fixtures.LayeredLevel;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Surfaces;
import citadel.map.Vec3;
import citadel.map.WalkRules;
import citadel.spatial.Level;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.movement.CrowdEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A room with no players, whose Java logic writes down the world's events. */
final class HallRoom implements RoomLogic {
    static final Vec3 WEST = at(4, 10);
    static final Vec3 EAST = at(16, 10);
    static final Obstacle DOOR = new Obstacle.Box(new Vec3(10, 1.5, 10), new Vec3(0.2, 3, 1.2), 0);
    static final Marker RUG = new Marker("rug", "trap", at(13, 10), Marker.Rotation.NONE, new Vec3(1, 1, 4), Map.of());
    static final Marker START = Marker.point("start", "spawn", WEST);

    /**
     * A floor 20 metres square, which is mud east of x = 18. A wall at x = 10 has a doorway a metre wide at z = 10, which is
     * too narrow for an ogre.
     */
    private static final GameMap HALL = hall();

    /** A floor of 30 by 20 metres, with a gallery from x = 10 to 20 that is 4 metres up, and a thin wall at x = 28. */
    private static final GameMap DEPOT = new Blockout()
            .floor(0, 0, 30, 20, 0)
            .box(10, 0, 20, 20, 3.7, 4)
            .box(28, 0, 28.05, 20, 0, 3)
            .map("depot");

    private static final MapCatalog MAPS = MapCatalog.of(
            bake("hall", HALL),
            bake("depot", DEPOT),
            bake("flyover", new LayeredLevel("33433#", "33f33#", "33433#").map("flyover")),
            bake(
                    "ford",
                    new LayeredLevel("3#3", "33~")
                            .entity("sign", "interactable", 0, 1, 3)
                            .map("ford")),
            new LoadedMap("unbaked", Level.withoutNavigation(HALL)));

    final World world;
    final List<String> events = new ArrayList<>();
    private final ScriptHost.OfflineRoom room;

    HallRoom() {
        this("hall", Map.of());
    }

    HallRoom(String map, Map<String, Object> settings) {
        this(MAPS, map, settings);
    }

    HallRoom(GameMap map) {
        this(MapCatalog.of(bake(map.name(), map)), map.name(), Map.of());
    }

    private HallRoom(MapCatalog maps, String map, Map<String, Object> settings) {
        room = GameHost.offline(EngineSettings.of(settings), maps).openOfflineRoom(map);
        world = room.room().world();
        room.start(this);
    }

    static Vec3 at(double x, double z) {
        return new Vec3(x, 0, z);
    }

    void run(double seconds) {
        for (int tick = 0; tick < Math.round(seconds * 20); tick++) {
            room.tick(Duration.ofMillis(50));
        }
    }

    @Override
    public void onNpcEvent(Npc npc, CrowdEvent event) {
        events.add("%s at %d, %d"
                .formatted(
                        event,
                        Math.round(npc.position().x()),
                        Math.round(npc.position().z())));
    }

    @Override
    public void onVolumeEnter(Actor actor, Marker volume) {
        events.add("into " + volume.name());
    }

    @Override
    public void onVolumeExit(Actor actor, Marker volume) {
        events.add("out of " + volume.name() + (actor.exists() ? "" : ", gone"));
    }

    private static GameMap hall() {
        GameMap map = new Blockout()
                .floor(18, 0, 20, 20, 0)
                .floor(0, 0, 18, 20, 0)
                .box(9.9, 0, 10.1, 9.5, 0, 3)
                .box(9.9, 10.5, 10.1, 20, 0, 3)
                .map("hall");
        char[] surfaces = new char[map.collision().triangleCount()];
        Arrays.fill(surfaces, 0, 2, (char) 1);
        return map.withSurfaces(new Surfaces(List.of("Mud"), surfaces))
                .withMarkers(List.of(START, RUG))
                .withRules(WalkRules.NONE.withAgents(Map.of("ogre", new Agent(0.9, 2.5, 0.4, 45))));
    }

    private static LoadedMap bake(String name, GameMap map) {
        try {
            return new LoadedMap(name, Level.bake(map));
        } catch (MapException e) {
            throw new AssertionError(e);
        }
    }
}
