package citadel.cook.tiled.read;

import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Layer;
import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Properties;
import citadel.cook.tiled.model.TiledMap;
import citadel.cook.tiled.model.Tilesets;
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

    /** Over all tile layers. At four bytes a cell, this also bounds what compressed data can expand to. */
    private static final long MAX_CELLS = 1L << 26;

    private static final Set<String> LAYERS = Set.of("layer", "objectgroup", "group", "imagelayer");

    private final XmlCursor xml;
    private final XmlParts parts;
    private final Tilesets tilesets = new Tilesets();
    private final int columns;
    private final int rows;
    private final int tileWidth;
    private final int tileHeight;
    private long cellsRead;

    private TmxReader(XmlCursor xml, Path file) throws MapException {
        String orientation = xml.text("orientation", "orthogonal");
        if (!orientation.equals("orthogonal")) {
            throw xml.error("the orientation is " + Messages.quote(orientation)
                    + ", and only orthogonal maps are supported; draw the collision in an orthogonal map");
        }
        if (!Set.of("0", "false").contains(xml.text("infinite", "0"))) {
            throw xml.error("infinite maps are not supported; in Tiled, clear Map > Map Properties > Infinite");
        }
        this.xml = xml;
        parts = new XmlParts(xml, file, new LinkedFiles());
        columns = xml.positive("width");
        rows = xml.positive("height");
        tileWidth = xml.positive("tilewidth");
        tileHeight = xml.positive("tileheight");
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
        return new TiledMap(columns, rows, tileWidth, tileHeight, properties, tilesets, layers);
    }

    private Layer layer() throws XMLStreamException, MapException {
        String kind = xml.name();
        String name = xml.text("name", "");
        boolean tiled = kind.equals("layer");
        // Old files place a tile layer by x and y, in tiles.
        double offsetX = xml.number("offsetx", 0) + (tiled ? xml.number("x", 0) * tileWidth : 0);
        double offsetY = xml.number("offsety", 0) + (tiled ? xml.number("y", 0) * tileHeight : 0);
        int width = tiled ? xml.whole("width", columns) : 0;
        int height = tiled ? xml.whole("height", rows) : 0;
        Properties properties = Properties.NONE;
        Layer.Cells cells = new Layer.Cells(0, 0, IntBuffer.allocate(0));
        List<MapObject> objects = new ArrayList<>();
        List<Layer> layers = new ArrayList<>();
        while (xml.nextChild()) {
            if (xml.name().equals("properties")) {
                properties = parts.properties();
            } else if (tiled && xml.name().equals("data")) {
                cells = cells(name, width, height);
            } else if (xml.name().equals("object")) {
                objects.add(object(name));
            } else if (LAYERS.contains(xml.name())) {
                layers.add(layer());
            } else {
                xml.skip();
            }
        }
        Layer.Content content = switch (kind) {
            case "layer" -> cells;
            case "objectgroup" -> new Layer.Objects(objects);
            case "group" -> new Layer.Group(layers);
            default -> new Layer.Image();
        };
        return new Layer(name, offsetX, offsetY, properties, content);
    }

    private MapObject object(String layer) throws XMLStreamException, MapException {
        try {
            return parts.object(tilesets);
        } catch (MapException e) {
            throw Messages.at("layer " + Messages.quote(layer), e);
        }
    }

    private Layer.Cells cells(String layer, int width, int height) throws XMLStreamException, MapException {
        String place = "layer " + Messages.quote(layer) + ": line " + xml.line();
        cellsRead += (long) width * height;
        if (cellsRead > MAX_CELLS) {
            throw new MapException(place + ": the tile layers have more than the limit of " + MAX_CELLS
                    + " cells in all; split the map");
        }
        String encoding = xml.text("encoding", "");
        String compression = xml.text("compression", "");
        StringBuilder text = new StringBuilder();
        IntList listed = new IntList();
        while (xml.nextChild(text)) {
            if (xml.name().equals("tile")) {
                listed.add(xml.gid());
            }
            xml.skip();
        }
        try {
            IntBuffer gids = encoding.isEmpty()
                    ? TileData.exactly(IntBuffer.wrap(listed.toArray()), width * height)
                    : TileData.decode(encoding, compression, text, width * height);
            return new Layer.Cells(width, height, gids);
        } catch (MapException e) {
            throw Messages.at(place, e);
        }
    }
}
