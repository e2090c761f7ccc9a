package citadel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.GameException;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.settings.EngineSettings;
import citadel.lua.Evaluation;
import citadel.lua.LuaGame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The same paths from a script's tick hook and from Java, turn about. The script's one line a tick ends its turn. */
final class LuaPathBenchmark extends OutputStream {
    private static final int WARM_UP_ROUNDS = 100;
    private static final int ROUNDS = 200;
    private static final String SCRIPT = """
            local ends = citadel.json.decode("[%s]")
            citadel.on_tick(function()
              local corners = 0
              for i = 1, #ends, 2 do
                corners = corners + #citadel.find_path(ends[i], ends[i + 1])
              end
              print(corners)
            end)
            """;

    private final Scene scene;
    private final Pairs pairs;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final long[] luaNanos = new long[ROUNDS];
    private final long[] javaNanos = new long[ROUNDS];
    private int round;
    private long turnStart;

    LuaPathBenchmark(Scene scene, Pairs pairs) {
        this.scene = scene;
        this.pairs = pairs;
    }

    void run(Path folder, Results results) throws IOException, GameException {
        String ends = pairs.ends().stream()
                .map(end -> "[" + end.x() + "," + end.y() + "," + end.z() + "]")
                .collect(Collectors.joining(","));
        Path script = Files.writeString(folder.resolve("paths.lua"), SCRIPT.formatted(ends));
        MapCatalog maps = MapCatalog.of(new LoadedMap("level", scene.level));
        new Evaluation(script, LuaGame.Options.of(folder).withOutput(new PrintStream(this, true, UTF_8)))
                .run(GameHost.offline(EngineSettings.defaults(), maps), "level", ROUNDS);
        double fromLua = Race.median(Arrays.copyOfRange(luaNanos, WARM_UP_ROUNDS, ROUNDS));
        double fromJava = Race.median(Arrays.copyOfRange(javaNanos, WARM_UP_ROUNDS, ROUNDS));
        results.put("lua_path_us", fromLua / pairs.count() / 1000);
        results.put("lua_path_overhead", fromLua / fromJava);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            write(bytes[i]);
        }
    }

    @Override
    public void write(int next) {
        if (next != '\n') {
            line.write(next);
            return;
        }
        long luaEnd = System.nanoTime();
        long corners = pairs.findAll(scene.navigator());
        javaNanos[round] = System.nanoTime() - luaEnd;
        luaNanos[round++] = luaEnd - turnStart;
        if (!line.toString(UTF_8).strip().equals(Long.toString(corners))) {
            throw new IllegalStateException("Lua counted " + line.toString(UTF_8) + " corners, and Java " + corners);
        }
        line.reset();
        turnStart = System.nanoTime();
    }
}
