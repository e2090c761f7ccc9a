package citadel.cook.tiled;

import citadel.cook.io.FileFinder;
import citadel.cook.io.JsonReader;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Loads the tilesets and templates that one map refers to, each once, and from the local disk only. */
final class LinkedFiles {
    private static final long MAX_FILE_BYTES = 32L << 20;
    private static final JsonReader JSON = new JsonReader(MAX_FILE_BYTES, 10_000_000, XmlTree.REMEDY);
    private static final int MAX_DEPTH = 8;
    private static final int MAX_COPIED_PROPERTIES = 1_000_000;

    private interface Reader<T> {
        T read(Path file) throws IOException, MapException;
    }

    private final Map<Path, Tileset> tilesets = new HashMap<>();
    private final Map<Path, MapObject> templates = new HashMap<>();
    private final FileFinder finder = new FileFinder();
    private int depth;
    private long copiedProperties;

    Tilesets.Source tileset(Path from, String link) {
        return () -> load("tileset", from, link, tilesets, this::readTileset);
    }

    MapObject template(Path from, String link) throws MapException {
        return load("template", from, link, templates, this::readTemplate);
    }

    /** An object with properties of its own gets a copy of its template's, so a small map could ask for any number. */
    Properties inherit(Properties own, Properties template) throws MapException {
        Properties merged = own.over(template);
        copiedProperties += merged == template ? 0 : template.all().size();
        if (copiedProperties > MAX_COPIED_PROPERTIES) {
            throw new MapException("objects that add to their templates' properties inherit more than the limit of "
                    + MAX_COPIED_PROPERTIES + " in all; give the templates fewer, or split the map");
        }
        return merged;
    }

    private Tileset readTileset(Path file) throws IOException, MapException {
        Value set = parse(file, "tileset");
        if (isJson(file) && (!set.has("tilewidth") || set.has("layers"))) {
            throw new MapException("this is not a Tiled tileset");
        }
        return new PartReader(file, this).tileset(set);
    }

    private MapObject readTemplate(Path file) throws IOException, MapException {
        return new PartReader(file, this).template(parse(file, "template"));
    }

    private static Value parse(Path file, String kind) throws IOException, MapException {
        return isJson(file) ? JSON.read(file) : XmlTree.read(file, MAX_FILE_BYTES, kind);
    }

    static boolean isJson(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".tmj") || name.endsWith(".tsj") || name.endsWith(".tj") || name.endsWith(".json");
    }

    private <T> T load(String kind, Path from, String link, Map<Path, T> loaded, Reader<T> reader) throws MapException {
        depth++;
        try {
            Path file = resolve(from, link);
            T result = loaded.get(file);
            if (result == null) {
                result = reader.read(file);
                loaded.put(file, result);
            }
            return result;
        } catch (NoSuchFileException e) {
            throw new MapException(
                    kind + " " + Messages.quote(link) + " is missing, and it may hold collision; put it at that path"
                            + " from the file that names it",
                    e);
        } catch (IOException e) {
            throw ReadErrors.at(kind + " " + Messages.quote(link), ReadErrors.unreadable(e));
        } catch (MapException e) {
            throw ReadErrors.at(kind + " " + Messages.quote(link), e);
        } finally {
            depth--;
        }
    }

    private Path resolve(Path from, String link) throws IOException, MapException {
        Path file = finder.linked(from, link);
        if (depth > MAX_DEPTH) {
            throw new MapException("templates refer to one another more than " + MAX_DEPTH + " deep; detach them");
        }
        return file.toRealPath();
    }
}
