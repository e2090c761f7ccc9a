package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.GameException;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.room.ManualEngine;
import citadel.engine.session.ClientLink;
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

    private final ManualEngine engine;
    private int opened;
    private int running;

    private IdleRooms(Level level, Path folder) throws IOException, ConfigException, GameException {
        Files.writeString(folder.resolve("main.lua"), SCRIPT);
        Settings settings = Settings.parse("runtime = { scripts_dir = '%s', deadline_ms = 60000 }".formatted(folder));
        MapCatalog maps = MapCatalog.of(new LoadedMap("level", level));
        engine = new ManualEngine(LuaGame.load(folder), settings.engine(), maps);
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
            engine.rooms()
                    .connect(this)
                    .receive(Frames.allocate(MessageKind.JOIN_BY_NAME, Short.BYTES + name.length)
                            .putShort((short) name.length)
                            .put(name)
                            .array());
        }
        engine.runUntilIdle();
        engine.rooms().advance(TimeUnit.SECONDS.toNanos(opened), true);
        engine.runUntilIdle();
        if (running != opened) {
            throw new IllegalStateException("the script ran in only " + running + " of " + opened + " rooms");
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
