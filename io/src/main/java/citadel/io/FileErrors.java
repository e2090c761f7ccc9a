package citadel.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Describes I/O failures, since Java's message for the common ones is only the path. */
public final class FileErrors {
    /** Why Java refuses to make a path of some text. */
    public static final String UNSPELLABLE =
            "it has a character that no path can hold here; for accents, use a UTF-8 locale such as LC_ALL=C.UTF-8";

    private FileErrors() {}

    /** The cause without the path, which the caller's message names. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NotDirectoryException || failure instanceof FileAlreadyExistsException) {
            return "a file stands where a folder is needed";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
    }
}
