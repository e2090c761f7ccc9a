package citadel.cook.floptle;

import citadel.cook.io.FileFinder;
import citadel.cook.io.LevelFiles;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows where the files of a Floptle project lie. Their names are matched in any letter case. */
final class FloptleFiles {
    private static final String SCENES = "scenes";
    private static final int MAX_FOLDERS = 4;
    private static final Pattern ENDING = Pattern.compile("(?i)(?<=.)(\\.map|\\.prefab)?\\.ron$");

    private FloptleFiles() {}

    /** The level's name, which a scene and its geometry file share. */
    static String levelName(String fileName) {
        return ENDING.matcher(fileName).replaceFirst("");
    }

    static String levelName(Path file) {
        return levelName(String.valueOf(file.getFileName()));
    }

    /** The geometry file of a scene, or the scene of a geometry file, if it exists. */
    static Optional<Path> partnerOf(Path file) throws MapException {
        return isGeometry(file) ? sceneOf(file) : geometryOf(file);
    }

    static boolean hasSceneBeside(Path file) {
        return isGeometry(file) && Files.exists(file.resolveSibling(levelName(file) + ".ron"));
    }

    private static boolean isGeometry(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).endsWith(".map.ron");
    }

    static Optional<Path> geometryOf(Path scene) throws MapException {
        String name = levelName(scene) + ".map.ron";
        Optional<Path> inProject = existing(scene, toRoot(scene) + "maps/" + name);
        return inProject.isPresent() ? inProject : existing(scene, name);
    }

    static Optional<Path> sceneOf(Path geometry) throws MapException {
        String name = levelName(geometry) + ".ron";
        for (String link : List.of("../" + SCENES + "/" + name, name)) {
            Optional<Path> scene = existing(geometry, link);
            if (scene.isPresent() && !scene.get().equals(geometry)) {
                return scene;
            }
        }
        List<Path> found = new ArrayList<>();
        Optional<Path> folder = existing(geometry, "../" + SCENES);
        if (folder.isPresent()) {
            search(folder.get(), name, MAX_FOLDERS, found);
        }
        if (found.size() > 1) {
            throw new MapException("both " + shown(found.get(0)) + " and " + shown(found.get(1))
                    + " use this geometry; cook the scene that you mean");
        }
        return found.stream().findFirst();
    }

    /** A model's path is from the project's folder or, in older scenes, from the folder that holds that. */
    static Optional<Path> model(Path scene, String path) throws MapException {
        List<String> links = List.of(toRoot(scene) + path, toRoot(scene) + "../" + path, path);
        // Exact spellings are tried first, because matching in any letter case has to list folders.
        for (String link : links) {
            Path file = LevelFiles.linked(scene, link);
            if (Files.exists(file)) {
                return Optional.of(file);
            }
        }
        for (String link : links) {
            Optional<Path> file = existing(scene, link);
            if (file.isPresent()) {
                return file;
            }
        }
        return Optional.empty();
    }

    static String shown(Path file) {
        return Messages.quote(file.normalize().toString());
    }

    /** The relative path from a scene's folder to the project's. Scenes may be in subfolders of "scenes". */
    private static String toRoot(Path scene) {
        Path folder = scene.toAbsolutePath().normalize().getParent();
        for (int up = 1; folder != null && up <= MAX_FOLDERS; up++) {
            if (String.valueOf(folder.getFileName()).equalsIgnoreCase(SCENES)) {
                return "../".repeat(up);
            }
            folder = folder.getParent();
        }
        return "../";
    }

    private static Optional<Path> existing(Path from, String link) throws MapException {
        return Optional.of(new FileFinder().linked(from, link)).filter(Files::exists);
    }

    private static void search(Path folder, String name, int depth, List<Path> found) throws MapException {
        for (Path entry : LevelFiles.list(LevelFiles.watch(folder))) {
            if (String.valueOf(entry.getFileName()).equalsIgnoreCase(name)) {
                found.add(LevelFiles.watch(entry));
            } else if (depth > 1 && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                search(entry, name, depth - 1, found);
            }
        }
    }
}
