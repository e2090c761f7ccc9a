package citadel.cook.tiled.read;

import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Layer;
import citadel.cook.tiled.model.Layout;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Properties;
import citadel.cook.tiled.model.TiledMap;
import citadel.cook.tiled.model.Tilesets;
import citadel.cook.tiled.read.Chunks.Extent;
import citadel.map.IntList;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;

/** Reads a {@code .tmx} file. */
public final class TmxReader {
    private static final long MAX_FILE_BYTES = 256L << 20;
    private static final Set<String> LAYERS = Set.of("layer", "objectgroup", "group", "imagelayer");

    private final XmlCursor xml;
    private final XmlParts parts;
    private final Layout layout;
    private final Tilesets tilesets = new Tilesets();
    private final Chunks chunks = new Chunks();

    private TmxReader(XmlCursor xml, Path file) throws MapException {
        this.xml = xml;
        parts = new XmlParts(xml, file, new LinkedFiles());
        layout = Headers.layout(xml);
    }

    public static TiledMap read(Path file) throws IOException, MapException {
        return XmlCursor.read(file, MAX_FILE_BYTES, "map", xml -> new TmxReader(xml, file).map());
    }

    private TiledMap map() throws XMLStreamException, MapException {
        Properties properties = Properties.NONE;
        List<Layer> layers = new ArrayList<>();
        while (xml.nextChild()) {
            if (LAYERS.contains(xml.name())) {
                layers.add(layer());
            } else if (xml.name().equals("tileset")) {
                parts.addTileset(tilesets);
            } else if (xml.name().equals("properties")) {
                properties = parts.properties();
            } else {
                xml.skip();
            }
        }
        return new TiledMap(layout, properties, tilesets, layers);
    }

    private Layer layer() throws XMLStreamException, MapException {
        String kind = xml.name();
        String name = xml.text("name", "");
        double offsetX = xml.number("offsetx", 0);
        double offsetY = xml.number("offsety", 0);
        Extent extent = kind.equals("layer") ? Extent.of(xml, new Extent(0, 0, layout.columns(), layout.rows())) : null;
        Properties properties = Properties.NONE;
        List<Layer.Chunk> cells = new ArrayList<>();
        List<MapObject> objects = new ArrayList<>();
        List<Layer> layers = new ArrayList<>();
        while (xml.nextChild()) {
            if (LAYERS.contains(xml.name())) {
                layers.add(layer());
                continue;
            }
            try {
                if (xml.name().equals("properties")) {
                    properties = parts.properties();
                } else if (extent != null && xml.name().equals("data")) {
                    addCells(extent, xml.text("encoding", ""), xml.text("compression", ""), cells);
                } else if (xml.name().equals("object")) {
                    objects.add(parts.object(tilesets));
                } else {
                    xml.skip();
                }
            } catch (MapException e) {
                throw Messages.at("layer " + Messages.quote(name), e);
            }
        }
        Layer.Content content = switch (kind) {
            case "layer" -> new Layer.Cells(cells);
            case "objectgroup" -> new Layer.Objects(objects);
            case "group" -> new Layer.Group(layers);
            default -> new Layer.Image();
        };
        return new Layer(name, offsetX, offsetY, properties, content);
    }

    /** Reads a layer's data, or one chunk of it. */
    private void addCells(Extent extent, String encoding, String compression, List<Layer.Chunk> cells)
            throws XMLStreamException, MapException {
        int line = xml.line();
        boolean isData = xml.name().equals("data");
        StringBuilder text = new StringBuilder();
        IntList listed = new IntList();
        while (xml.nextChild(text)) {
            if (isData && xml.name().equals("chunk")) {
                addCells(Extent.of(xml, extent), encoding, compression, cells);
                continue;
            }
            if (xml.name().equals("tile")) {
                listed.add(xml.gid());
            }
            xml.skip();
        }
        boolean chunked = isData && (layout.infinite() || !cells.isEmpty());
        if (chunked && listed.size() == 0 && text.chars().allMatch(Character::isWhitespace)) {
            return;
        }
        try {
            cells.add(chunks.read(
                    extent,
                    count -> encoding.isEmpty()
                            ? TileData.exactly(IntBuffer.wrap(listed.toArray()), count)
                            : TileData.decode(encoding, compression, text, count)));
        } catch (MapException e) {
            throw Messages.at("line " + line, e);
        }
    }
}
