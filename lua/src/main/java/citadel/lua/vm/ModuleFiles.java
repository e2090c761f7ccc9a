package citadel.lua.vm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The files beside and below a main script that {@code require} can name. Each call goes to the disk. */
public final class ModuleFiles {
    static final int MAX_SOURCE_BYTES = 16 << 20;
    private static final int MAX_MODULES = 10_000;
    private static final String SUFFIX = ".lua";
    private static final Pattern FOLDER_NAME = Pattern.compile("\\w+");
    private static final Pattern FILE_NAME = Pattern.compile("\\w+\\.lua");

    private final Path directory;

    public ModuleFiles(Path mainFile) {
        directory = Objects.requireNonNullElse(mainFile.toAbsolutePath().getParent(), mainFile);
    }

    /** By module name. A folder that is a link out of the directory is listed too, with a dot after its name. */
    public SortedMap<String, Path> list() throws LoadException {
        SortedMap<String, Path> files = new TreeMap<>();
        try {
            Path root = directory.toRealPath();
            Files.walkFileTree(
                    directory, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Walk(root, files));
        } catch (IOException e) {
            throw unreadable(directory, e);
        }
        if (files.size() > MAX_MODULES) {
            throw new LoadException(
                    directory + ": has more than " + MAX_MODULES + " Lua files; give the game a folder of its own");
        }
        return files;
    }

    /** The source of a module whose name is known to be well formed. */
    byte[] read(String name) throws LoadException {
        Path file;
        try {
            file = directory.resolve(fileName(name)).toRealPath();
            if (!file.startsWith(directory.toRealPath())) {
                throw linksOut(name);
            }
        } catch (IOException e) {
            throw notFound(name);
        }
        return read(file, fileName(name));
    }

    static byte[] read(Path file, String shownName) throws LoadException {
        byte[] source;
        try (InputStream in = Files.newInputStream(file)) {
            source = in.readNBytes(MAX_SOURCE_BYTES + 1);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
        if (source.length > MAX_SOURCE_BYTES) {
            throw new LoadException(
                    shownName + ": larger than " + (MAX_SOURCE_BYTES >> 20) + " MiB; split it into modules");
        }
        return source;
    }

    static String fileName(String module) {
        return module.replace('.', '/') + SUFFIX;
    }

    static LoadException notFound(String name) {
        return new LoadException("module '" + name + "' not found: the scripts directory has no " + fileName(name));
    }

    static LoadException linksOut(String name) {
        return new LoadException("module '" + name + "' is a link out of the scripts directory");
    }

    private static LoadException unreadable(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new LoadException(file + ": no such file");
        }
        if (cause instanceof AccessDeniedException) {
            return new LoadException(file + ": permission to read it is denied");
        }
        return new LoadException(file + ": cannot be read: " + cause.getMessage());
    }

    private final class Walk extends SimpleFileVisitor<Path> {
        private final Path realRoot;
        private final SortedMap<String, Path> files;

        Walk(Path realRoot, SortedMap<String, Path> files) {
            this.realRoot = realRoot;
            this.files = files;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
            if (!folder.equals(directory) && !isNamed(folder, FOLDER_NAME)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            if (!folder.toRealPath().startsWith(realRoot)) {
                files.put(dotted(folder) + ".", folder);
                return FileVisitResult.SKIP_SUBTREE;
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && isNamed(file, FILE_NAME)) {
                String name = dotted(file);
                files.put(name.substring(0, name.length() - SUFFIX.length()), file);
            }
            return files.size() > MAX_MODULES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
        }

        /** Skips what cannot be read, such as a loop of links or {@code lost+found}. A module in there is not found. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
        }

        private static boolean isNamed(Path path, Pattern pattern) {
            return pattern.matcher(String.valueOf(path.getFileName())).matches();
        }

        private String dotted(Path path) {
            List<String> parts = new ArrayList<>();
            directory.relativize(path).forEach(part -> parts.add(part.toString()));
            return String.join(".", parts);
        }
    }
}
