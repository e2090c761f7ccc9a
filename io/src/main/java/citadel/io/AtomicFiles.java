package citadel.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a file so that every reader sees either all of the old one or all of the new. A writer locks its temporary
 * file, so that it can be told from one that a killed process left. Locks belong to the process, so its threads take turns.
 */
public final class AtomicFiles {
    private static final Logger LOG = LoggerFactory.getLogger(AtomicFiles.class);
    private static final String TEMPORARY_PREFIX = ".citadel-";
    private static final String TEMPORARY_SUFFIX = ".tmp";
    /** A temporary file that has not been written for this long is a leftover, even where locks do not work. */
    private static final Duration LONGEST_WRITE = Duration.ofMinutes(1);

    private AtomicFiles() {}

    /** A new file gets the usual permissions; one that is replaced keeps its own, and a link to it stays a link. */
    public static synchronized void write(Path file, byte[]... parts) throws IOException {
        boolean replacing = Files.exists(file);
        Path target = replacing ? file.toRealPath() : file;
        if (replacing && !Files.isRegularFile(target)) {
            throw new FileSystemException(file.toString(), null, "it is not a regular file");
        }
        removeLeftovers(target.resolveSibling(""));
        // Not Files.createTempFile, whose files only their owner can read.
        Path temporary = target.resolveSibling(
                TEMPORARY_PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + TEMPORARY_SUFFIX);
        try (FileChannel out = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
            PosixFileAttributeView permissions = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
            if (replacing && permissions != null) {
                permissions.setPermissions(Files.getPosixFilePermissions(target));
            }
            lock(out);
            for (byte[] part : parts) {
                ByteBuffer rest = ByteBuffer.wrap(part);
                while (rest.hasRemaining()) {
                    out.write(rest);
                }
            }
            out.force(true);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Deletes the temporary files that killed writers left in a folder, as far as it can. */
    public static synchronized void removeLeftovers(Path folder) {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(folder, file -> isTemporary(String.valueOf(file.getFileName())))) {
            files.forEach(AtomicFiles::removeIfLeftOver);
        } catch (IOException | DirectoryIteratorException e) {
            LOG.debug("cannot look for leftover files in {}", folder, e);
        }
    }

    private static void removeIfLeftOver(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            boolean old = attributes
                    .lastModifiedTime()
                    .toInstant()
                    .plus(LONGEST_WRITE)
                    .isBefore(Instant.now());
            // The writer of an empty file may be about to lock it.
            if (attributes.isRegularFile() && (old || (attributes.size() > 0 && !isLocked(file)))) {
                Files.delete(file);
            }
        } catch (IOException e) {
            LOG.debug("cannot remove {}", file, e);
        }
    }

    private static boolean isLocked(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        }
    }

    private static void lock(FileChannel channel) {
        try {
            channel.lock();
        } catch (IOException e) {
            LOG.debug("this file system has no locks", e);
        }
    }

    /** Whether the name is that of a write in progress, or of one whose process was killed. */
    public static boolean isTemporary(String fileName) {
        return fileName.startsWith(TEMPORARY_PREFIX) && fileName.endsWith(TEMPORARY_SUFFIX);
    }
}
