package citadel.cli;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a new game. The build adds the sample's scripts and maps to those among the resources. */
final class StarterFiles {
    private static final String FOLDER = "citadel/starter";
    /** These are stored under other names. Otherwise Maven would leave one out, and tools would act on them. */
    private static final Map<String, String> HIDDEN = Map.of("gitignore", ".gitignore", "luarc.json", ".luarc.json");

    private StarterFiles() {}

    /** The jar, or the folder of classes. */
    static Path home() throws IOException {
        try {
            return Path.of(StarterFiles.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException("cannot tell where the jar is", e);
        }
    }

    /** By their paths in the game's folder, with forward slashes. */
    static SortedMap<String, byte[]> read() throws IOException {
        Path home = home();
        if (Files.isDirectory(home)) {
            return read(home.resolve(FOLDER));
        }
        try (FileSystem jar = FileSystems.newFileSystem(home)) {
            return read(jar.getPath("/" + FOLDER));
        }
    }

    private static SortedMap<String, byte[]> read(Path root) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString().replace('\\', '/');
                files.put(HIDDEN.getOrDefault(name, name), Files.readAllBytes(file));
            }
        }
        return files;
    }
}
