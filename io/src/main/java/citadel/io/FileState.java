package citadel.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What was at a path at one moment, with links followed.
 *
 * @param stamp what the file system says of the file; empty if there is none
 * @param size in bytes, or -1 for anything but a regular file that can be read
 */
public record FileState(Map<String, Object> stamp, long size, long checksum) {
    /** No reader accepts a larger file, so its content is not hashed. */
    private static final long MAX_SUMMED_BYTES = 4L << 30;

    /** Subfolders, and the files that levels find by an id inside them: sidecars, blocksets, scenes and resources. */
    private static final Pattern SEARCHED = Pattern.compile("[^.]+|[^.].*\\.(meta|json|ron|uid|import|t?res|t?scn)");

    public static FileState read(Path file) {
        Map<String, Object> stamp = stamp(file);
        if (!(stamp.get("size") instanceof Long size) || !Boolean.TRUE.equals(stamp.get("isRegularFile"))) {
            return new FileState(stamp, -1, Files.isDirectory(file) ? sumOfNames(file) : 0);
        }
        if (size > MAX_SUMMED_BYTES) {
            return new FileState(stamp, size, 0);
        }
        CRC32C checksum = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
            return new FileState(stamp, in.transferTo(OutputStream.nullOutputStream()), checksum.getValue());
        } catch (IOException e) {
            return new FileState(stamp, -1, 0);
        }
    }

    /** A level depends on each folder that it has searched, but only on the entries that a search could find. */
    private static long sumOfNames(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> String.valueOf(entry.getFileName()).toLowerCase(Locale.ROOT))
                    .filter(SEARCHED.asMatchPredicate())
                    .mapToLong(String::hashCode)
                    .sum();
        } catch (IOException | UncheckedIOException e) {
            return 0;
        }
    }

    /** Whether the same paths hold the same bytes, whatever their times. */
    public static boolean sameContent(Map<Path, FileState> some, Map<Path, FileState> others) {
        return some.size() == others.size()
                && some.entrySet().stream().allMatch(entry -> entry.getValue().sameContent(others.get(entry.getKey())));
    }

    boolean sameContent(@Nullable FileState other) {
        return other != null && other.size == size && other.checksum == checksum;
    }

    @Nullable
    Object modified() {
        return stamp.get("lastModifiedTime");
    }

    /** A copy may keep the size and the time of modification, but no program can set {@code ctime} or the inode. */
    static Map<String, Object> stamp(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return Files.readAttributes(
                    file, (unix ? "unix:ctime," : "creationTime,") + "isRegularFile,size,lastModifiedTime,fileKey");
        } catch (IOException e) {
            return Map.of();
        }
    }
}
