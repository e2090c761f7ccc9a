package citadel.cook.godot.model;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.io.LevelFiles;
import citadel.io.FileNames;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Finds the scene that the editor made of a model and keeps in {@code .godot/imported}. */
final class ImportCache {
    private ImportCache() {}

    /** Null if there is none, or if the model has changed since. */
    static @Nullable Path find(ProjectLoader project, Path model) throws IOException, MapException {
        Document file = project.importFile(model);
        String link = file == null ? "" : file.section("remap").value("path").text("");
        if (!link.endsWith(".scn")) {
            return null;
        }
        try {
            Path scene = project.locate(model, link, "");
            return project.text(sums(scene)).contains("source_md5=\"" + md5(model) + "\"") ? scene : null;
        } catch (UnresolvedException missing) {
            return null;
        }
    }

    /**
     * Compares file times, as the checksums do not cover the settings. An import writes the scene, then the settings,
     * and the checksums last.
     */
    static boolean isOlder(Path scene, Path settings) throws IOException {
        return Files.getLastModifiedTime(sums(scene)).compareTo(Files.getLastModifiedTime(settings)) < 0;
    }

    private static Path sums(Path scene) {
        return scene.resolveSibling(FileNames.stem(scene) + ".md5");
    }

    private static String md5(Path file) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, ModelNames.MAX_BYTES)) {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has MD5", e);
        }
    }
}
