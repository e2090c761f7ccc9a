package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.GameException;
import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.settings.EngineSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs Lua as {@code eval} does. */
public final class Scripts {
    private Scripts() {}

    /** Returns the printed lines, with two spaces for each tab. */
    public static List<String> run(Path folder, String source, MapCatalog maps, String room, int ticks)
            throws IOException, GameException {
        return printed(folder, source, maps, room, ticks).stream()
                .map(line -> line.replace("\t", "  "))
                .toList();
    }

    public static List<String> printed(Path folder, String source, MapCatalog maps, String room, int ticks)
            throws IOException, GameException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        LuaGame.Options options = LuaGame.Options.of(folder).withOutput(new PrintStream(output, true, UTF_8));
        new Evaluation(Files.writeString(folder.resolve("job.lua"), source), options)
                .run(GameHost.offline(EngineSettings.defaults(), maps), room, ticks);
        return output.toString(UTF_8).lines().toList();
    }
}
