package citadel.server.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that every reader sees either all of the old one or all of the new. */
public final class AtomicFiles {
    private static final String TEMPORARY_PREFIX = ".citadel-";
    private static final String TEMPORARY_SUFFIX = ".tmp";

    private AtomicFiles() {}

    /** A new file gets the usual permissions; one that is replaced keeps its own, and a link to it stays a link. */
    public static void write(Path file, byte[]... parts) throws IOException {
        boolean replacing = Files.exists(file);
        Path target = replacing ? file.toRealPath() : file;
        if (replacing && !Files.isRegularFile(target)) {
            throw new FileSystemException(file.toString(), null, "it is not a regular file");
        }
        // Not Files.createTempFile, whose files only their owner can read.
        Path temporary = target.resolveSibling(
                TEMPORARY_PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + TEMPORARY_SUFFIX);
        try {
            try (FileChannel out = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
                PosixFileAttributeView permissions =
                        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
                if (replacing && permissions != null) {
                    permissions.setPermissions(Files.getPosixFilePermissions(target));
                }
                for (byte[] part : parts) {
                    ByteBuffer rest = ByteBuffer.wrap(part);
                    while (rest.hasRemaining()) {
                        out.write(rest);
                    }
                }
                out.force(true);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Whether the name is that of a write in progress, or of one whose process was killed. */
    public static boolean isTemporary(String fileName) {
        return fileName.startsWith(TEMPORARY_PREFIX) && fileName.endsWith(TEMPORARY_SUFFIX);
    }
}
