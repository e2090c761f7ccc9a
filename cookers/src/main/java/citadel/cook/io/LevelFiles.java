package citadel.cook.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.io.Bom;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks and opens the files that a cooker reads. */
public final class LevelFiles {
    /** A URL or a network share. A scheme has two letters or more, which tells it from a Windows drive. */
    private static final Pattern REMOTE = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/|//");

    /** What a clone holds in place of a large file when Git LFS is not installed. */
    private static final String LFS_POINTER = "version https://git-lfs";

    private static final int MAX_POINTER_BYTES = 1024;

    /** A thread-local, because as an argument it would have to pass through every reader that does not use it. */
    private static final ThreadLocal<Consumer<Path>> ON_LINK = ThreadLocal.withInitial(() -> file -> {});

    /** A step of reading that gives a result. */
    public interface Reading<T> {
        T run() throws MapException;
    }

    private LevelFiles() {}

    /** What a folder holds, in order of name. Empty if it is not a folder that may be read. */
    public static List<Path> list(Path folder) throws MapException {
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return List.of();
        }
        return ReadErrors.within(Messages.quote(folder.toString()), () -> {
            try (Stream<Path> entries = Files.list(folder)) {
                return entries.sorted().toList();
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        });
    }

    /** Tells a listener of each file that the level refers to, before it is read and whether or not it exists. */
    public static <T> T reportingLinks(Consumer<Path> listener, Reading<T> reading) throws MapException {
        ON_LINK.set(listener);
        try {
            return reading.run();
        } finally {
            ON_LINK.remove();
        }
    }

    /** The local file that a level refers to, with slashes of either kind. */
    public static Path linked(Path level, String link) throws MapException {
        String path = link.replace('\\', '/');
        if (REMOTE.matcher(path).lookingAt()) {
            throw new MapException("only files on the local disk are read; put a copy beside the map and link to that");
        }
        try {
            return watch(level.resolveSibling(path));
        } catch (InvalidPathException e) {
            throw new MapException("this system cannot spell that path; rename the file", e);
        }
    }

    /** Reports a file or a folder that the result depends on, as {@link #linked} does, and returns it. */
    public static Path watch(Path file) {
        ON_LINK.get().accept(file);
        return file;
    }

    /** Refuses anything but a regular file of 1 to {@code maxBytes} bytes. A pipe or a device would never end. */
    public static void check(Path file, long maxBytes) throws IOException, MapException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new MapException(
                    attributes.isDirectory() ? "it is a folder, not a file" : "it is not a regular file");
        }
        if (attributes.size() == 0) {
            throw new MapException("the file is empty; save or export it again");
        }
        if (attributes.size() < MAX_POINTER_BYTES
                && new String(Files.readAllBytes(file), UTF_8).startsWith(LFS_POINTER)) {
            throw new MapException("it is a Git LFS pointer, not the file itself; run git lfs pull");
        }
        if (attributes.size() > maxBytes) {
            throw new MapException("the file has " + attributes.size() + " bytes, above the limit of "
                    + (maxBytes >> 20) + " MiB; simplify the level or split it");
        }
    }

    public static InputStream open(Path file, long maxBytes) throws IOException, MapException {
        check(file, maxBytes);
        return Files.newInputStream(file);
    }

    public static byte[] bytes(Path file, long maxBytes) throws IOException, MapException {
        check(file, maxBytes);
        return Files.readAllBytes(file);
    }

    /** A whole UTF-8 file, without its byte order mark. Bytes that are not UTF-8 become U+FFFD. */
    public static String text(Path file, long maxBytes) throws IOException, MapException {
        return Bom.strip(new String(bytes(file, maxBytes), UTF_8));
    }
}
