package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.GameException;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.RoomManager;
import citadel.engine.room.Topology;
import citadel.engine.scheduler.RoomLanes;
import citadel.engine.session.ClientLink;
import citadel.engine.sim.Engine;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import citadel.lua.LuaGame;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.spatial.Level;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** The heap that one more room takes: its Lua state, world and overlay, and the one client that keeps it open. */
final class IdleRooms implements ClientLink {
    private static final int ROOMS = 200;
    /** It uses the map first, so that whatever a room keeps from a query is counted. */
    private static final String SCRIPT = """
            citadel.on_room_create(function() return "level" end)
            citadel.on_volume_enter(function(id, marker) end)
            citadel.on_tick(function(dt) end)
            citadel.on_match_created(function(match)
              local from, to = citadel.random_point(), citadel.random_point()
              assert(citadel.find_path(from, to))
              citadel.line_of_sight(from, to)
              citadel.despawn_actor(citadel.spawn_actor{position = from})
              citadel.after(0, function() citadel.broadcast(100, "") end)
            end)
            """;

    private final Queue<Runnable> turns = new ArrayDeque<>();
    private final RoomManager manager;
    private int opened;
    private int running;

    private IdleRooms(Level level, Path folder) throws IOException, ConfigException, GameException {
        Files.writeString(folder.resolve("main.lua"), SCRIPT);
        Settings settings = Settings.parse("runtime = { scripts_dir = '%s', deadline_ms = 60000 }".formatted(folder));
        MapCatalog maps = MapCatalog.of(new LoadedMap("level", level));
        GameHost game = Engine.start(LuaGame.load(folder), settings.engine(), maps, () -> 0, new Metrics(), null);
        RoomLanes lanes = new RoomLanes(turns::add, turns::add, turns::add, turns::add);
        manager = new RoomManager(game, lanes, () -> 0, settings.engine(), new Metrics(), Topology.singleNode());
    }

    static double bytesEach(Level level, Path folder) throws IOException, ConfigException, GameException {
        IdleRooms rooms = new IdleRooms(level, folder);
        // The first rooms pay for classes, and for this thread's scratch space.
        rooms.open();
        long before = Heap.live();
        rooms.open();
        long after = Heap.live();
        Race.keep(rooms);
        return (double) (after - before) / ROOMS;
    }

    private void open() {
        for (int i = 0; i < ROOMS; i++) {
            byte[] name = String.valueOf(++opened).getBytes(UTF_8);
            manager.connect(this)
                    .receive(Frames.allocate(MessageKind.JOIN_BY_NAME, Short.BYTES + name.length)
                            .putShort((short) name.length)
                            .put(name)
                            .array());
        }
        settle();
        manager.advance(TimeUnit.SECONDS.toNanos(opened), true);
        settle();
        if (running != opened) {
            throw new IllegalStateException("the script ran in only " + running + " of " + opened + " rooms");
        }
    }

    private void settle() {
        while (!turns.isEmpty()) {
            turns.remove().run();
        }
    }

    @Override
    public void send(byte[] frame, boolean reliable) {
        if (ByteBuffer.wrap(frame).getShort(Frames.LENGTH_BYTES) == 100) {
            running++;
        }
    }

    @Override
    public void resumeReading() {}

    @Override
    public void close(String reason) {
        throw new IllegalStateException(reason);
    }
}
