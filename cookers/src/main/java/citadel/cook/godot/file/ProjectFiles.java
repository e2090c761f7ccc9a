package citadel.cook.godot.file;

import citadel.cook.io.LevelFiles;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folders and files of a Godot project on disk. */
final class ProjectFiles {
    static final String SETTINGS = "project.godot";

    private static final int MAX_FILES = 500_000;

    private ProjectFiles() {}

    /** The nearest folder that has a {@code project.godot}; null if there is none. */
    static @Nullable Path rootAbove(Path file) {
        Path folder = file.getParent();
        while (folder != null && !Files.isRegularFile(LevelFiles.watch(folder.resolve(SETTINGS)))) {
            folder = folder.getParent();
        }
        return folder;
    }

    static Path beside(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    /** Like the editor, skips hidden folders and those that hold a {@code .gdignore}. */
    static List<Path> list(Path root) throws IOException, MapException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean ignored = String.valueOf(folder.getFileName()).startsWith(".")
                        || Files.exists(folder.resolve(".gdignore"));
                return ignored && !folder.equals(root) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                files.add(file);
                return files.size() > MAX_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return FileVisitResult.CONTINUE;
            }
        });
        if (files.size() > MAX_FILES) {
            throw new MapException(
                    "the project has more than the limit of 500,000 files; put a .gdignore in folders that Godot does not need");
        }
        return files.stream().sorted().toList();
    }
}
