package citadel.cli.gametest;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Finds the test files. */
public final class TestFiles {
    /** Where the tests are, unless the command is given other paths. */
    public static final Path FOLDER = Path.of("tests");

    private static final int MAX_FILES = 10_000;

    private TestFiles() {}

    /**
     * The files that are named, and the Lua files in and below the folders, each folder's in the order of their paths.
     * Helper modules begin with an underscore, and editors' own files with a dot, so those are left out.
     *
     * @throws IOException if a path has no test file, so that a mistyped one does not pass
     */
    public static List<Path> find(List<Path> paths) throws IOException {
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                files.addAll(below(path));
            } else if (Files.isRegularFile(path)) {
                files.add(path);
            } else {
                throw new IOException("no tests found: there is no file or folder " + path.toAbsolutePath());
            }
        }
        return List.copyOf(files);
    }

    private static Set<Path> below(Path folder) throws IOException {
        Set<Path> files = new TreeSet<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return inner.equals(folder) || !isLeftOut(inner)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                // A dangling link is kept, so that it fails.
                if (!isLeftOut(file)
                        && !attributes.isOther()
                        && file.toString().toLowerCase(Locale.ROOT).endsWith(".lua")) {
                    files.add(file);
                }
                if (files.size() > MAX_FILES) {
                    throw new IOException(folder + " has more than " + MAX_FILES + " test files");
                }
                return FileVisitResult.CONTINUE;
            }
        });
        if (files.isEmpty()) {
            throw new IOException("no tests found: " + folder.toAbsolutePath() + " has no test file");
        }
        return files;
    }

    private static boolean isLeftOut(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.startsWith("_") || name.startsWith(".");
    }
}
