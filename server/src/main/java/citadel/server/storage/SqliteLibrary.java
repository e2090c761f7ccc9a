package citadel.server.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library. The driver unpacks it into the temporary folder, which may be read-only or noexec, and
 * leaves a copy there each time that the process is killed.
 */
final class SqliteLibrary {
    /** The driver's property for where to unpack it. */
    private static final String FOLDER = "org.sqlite.tmpdir";

    private static boolean isLoaded;

    private SqliteLibrary() {}

    /** @param fallback used if programs cannot run from the temporary folder */
    static synchronized void load(Path fallback) throws SQLException {
        // Windows cannot delete a library that is loaded, so the driver's own clean-up is the better one there.
        boolean isPosix = fallback.getFileSystem().supportedFileAttributeViews().contains("posix");
        if (isLoaded || !isPosix || System.getProperty(FOLDER) != null) {
            return;
        }
        for (Path parent : List.of(Path.of(System.getProperty("java.io.tmpdir")), fallback)) {
            isLoaded = isLoaded || loadFrom(parent);
        }
        if (!isLoaded) {
            throw new SQLException("SQLite's native library cannot be run from the temporary folder or from"
                    + " runtime.data_dir; name a folder that allows it, with -D" + FOLDER + "=DIR in JAVA_OPTS");
        }
    }

    private static boolean loadFrom(Path parent) throws SQLException {
        File folder;
        try {
            folder = Files.createTempDirectory(parent, ".sqlite").toFile();
        } catch (IOException e) {
            return false;
        }
        System.setProperty(FOLDER, folder.getPath());
        try {
            File probe = new File(folder, "probe");
            return probe.createNewFile()
                    && probe.setExecutable(true)
                    && probe.canExecute()
                    && SQLiteJDBCLoader.initialize();
        } catch (IOException e) {
            return false;
        } catch (Exception e) {
            throw new SQLException("SQLite's native library cannot be loaded: " + e.getMessage(), e);
        } finally {
            System.clearProperty(FOLDER);
            Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]))
                    .forEach(File::delete);
            folder.delete();
        }
    }
}
