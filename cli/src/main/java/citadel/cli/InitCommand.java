package citadel.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import citadel.io.FileErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a working game into a folder. It never overwrites a file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The folder, which is made if need be.")
    Path folder;

    @Override
    public Integer call() throws IOException, CommandFailure {
        // Sample files would change a game that is there: a new citadel.toml would even hide config/citadel.toml.
        boolean hasGame = Stream.of("game/main.lua", "citadel.toml", "config/citadel.toml")
                .anyMatch(name -> Files.exists(folder.resolve(name), NOFOLLOW_LINKS));
        Map<String, byte[]> files = StarterFiles.read();
        if (hasGame) {
            files.keySet().removeIf(name -> !name.startsWith("types/") && !name.equals(".luarc.json"));
        }
        List<String> written = writeMissing(files);

        files.keySet().forEach(name -> out().println((written.contains(name) ? "wrote  " : "kept   ") + name));
        out().println();
        if (hasGame) {
            out().println(
                            "The folder already has a script or settings, so it got only the editor's files that it lacked.");
        } else {
            out().println("Next:");
            out().println("  cd " + quoted(folder.toAbsolutePath().normalize().toString()));
            out().println("  " + launcher());
            out().println("Then open http://127.0.0.1:7350/play, and edit game/main.lua while you play.");
            out().println("Add \"test\" to that command to run the tests in tests/.");
        }
        return ExitCode.OK;
    }

    /** After a failure it deletes what it wrote, so that the next try does not find half a game. */
    private List<String> writeMissing(Map<String, byte[]> files) throws CommandFailure, IOException {
        List<String> written = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path target = folder.resolve(file.getKey());
            if (Files.exists(target, NOFOLLOW_LINKS)) {
                continue;
            }
            try {
                Files.createDirectories(target.toAbsolutePath().getParent());
                try (OutputStream stream = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
                    written.add(file.getKey());
                    stream.write(file.getValue());
                }
            } catch (IOException e) {
                for (String name : written) {
                    Files.deleteIfExists(folder.resolve(name));
                }
                throw new CommandFailure(
                        "cannot write " + target + ": " + FileErrors.reason(e) + "; choose another folder");
            }
        }
        return written;
    }

    /** A command that starts this program from any folder. */
    private static String launcher() throws IOException {
        String script = System.getProperty("citadel.launcher");
        return script != null
                ? quoted(script)
                : "java -jar " + quoted(StarterFiles.home().toString());
    }

    private static String quoted(String word) {
        return word.matches("[\\w./:\\\\-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
