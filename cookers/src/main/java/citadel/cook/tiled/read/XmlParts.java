package citadel.cook.tiled.read;

import citadel.cook.tiled.model.MapObject;
import citadel.cook.tiled.model.Properties;
import citadel.cook.tiled.model.Tileset;
import citadel.cook.tiled.model.Tilesets;
import citadel.map.MapException;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import javax.xml.stream.XMLStreamException;

/** Reads the elements that maps, tilesets and templates have in common. Each method starts on its element. */
final class XmlParts {
    private final XmlCursor xml;
    private final Path file;
    private final LinkedFiles links;

    XmlParts(XmlCursor xml, Path file, LinkedFiles links) {
        this.xml = xml;
        this.file = file;
        this.links = links;
    }

    Properties properties() throws XMLStreamException, MapException {
        PropertyTable table = new PropertyTable();
        addMembers("", table);
        return table.build();
    }

    private void addMembers(String parent, PropertyTable table) throws XMLStreamException, MapException {
        while (xml.nextChild()) {
            addValue(PropertyTable.name(parent, xml.text("name", "")), table);
        }
    }

    private void addValue(String name, PropertyTable table) throws XMLStreamException, MapException {
        String type = xml.text("type", "");
        boolean inAttribute = xml.has("value");
        String value = xml.text("value", "");
        StringBuilder text = new StringBuilder();
        int items = 0;
        while (xml.nextChild(text)) {
            switch (xml.name()) {
                case "properties" -> addMembers(name, table);
                case "item" -> addValue(PropertyTable.name(name, String.valueOf(++items)), table);
                default -> xml.skip();
            }
        }
        if (!type.equals("class") && !type.equals("list")) {
            table.put(name, type, inAttribute ? value : text.toString());
        }
    }

    /** Reads a tileset, or a link to one. */
    void addTileset(Tilesets tilesets) throws XMLStreamException, MapException {
        int firstGid = xml.positive("firstgid");
        if (xml.has("source")) {
            tilesets.add(firstGid, links.tileset(file, xml.text("source", "")));
            xml.skip();
        } else {
            Tileset tileset = tileset();
            tilesets.add(firstGid, () -> tileset);
        }
    }

    Tileset tileset() throws XMLStreamException, MapException {
        String name = xml.text("name", "");
        int tileWidth = xml.whole("tilewidth", 0);
        int tileHeight = xml.whole("tileheight", 0);
        String alignment = xml.text("objectalignment", "unspecified");
        boolean fitsGrid = xml.text("tilerendersize", "tile").equals("grid");
        boolean keepsAspect = xml.text("fillmode", "stretch").equals("preserve-aspect-fit");
        Tileset.IsometricGrid isometric = null;
        double offsetX = 0;
        double offsetY = 0;
        Properties properties = Properties.NONE;
        Map<Integer, Tileset.Tile> tiles = new HashMap<>();
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "properties" -> properties = properties();
                case "tile" -> tiles.put(xml.whole("id", 0), tile());
                case "tileoffset" -> {
                    offsetX = xml.number("x", 0);
                    offsetY = xml.number("y", 0);
                    xml.skip();
                }
                case "grid" -> {
                    isometric = Headers.isometricGrid(xml);
                    xml.skip();
                }
                default -> xml.skip();
            }
        }
        Tileset.Drawing drawing = new Tileset.Drawing(offsetX, offsetY, alignment, fitsGrid, keepsAspect, isometric);
        return new Tileset(name, tileWidth, tileHeight, drawing, properties, tiles);
    }

    private Tileset.Tile tile() throws XMLStreamException, MapException {
        String type = xml.type("");
        // A size on the tile selects a part of its image.
        int width = xml.whole("width", 0);
        int height = xml.whole("height", 0);
        Properties properties = Properties.NONE;
        List<MapObject> shapes = new ArrayList<>();
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "properties" -> properties = properties();
                case "image" -> {
                    width = width > 0 ? width : imageSize("width");
                    height = height > 0 ? height : imageSize("height");
                    xml.skip();
                }
                case "objectgroup" -> shapes.addAll(objects(new Tilesets()));
                default -> xml.skip();
            }
        }
        return new Tileset.Tile(width, height, type, properties, shapes);
    }

    private int imageSize(String attribute) throws MapException {
        int size = xml.whole(attribute, 0);
        return size > 0 ? size : Tileset.Tile.UNKNOWN_SIZE;
    }

    MapObject template() throws XMLStreamException, MapException {
        List<MapObject> objects = objects(new Tilesets());
        if (objects.size() != 1) {
            throw xml.error("a template must hold one object; save it again from Tiled");
        }
        return objects.get(0);
    }

    private List<MapObject> objects(Tilesets tilesets) throws XMLStreamException, MapException {
        List<MapObject> objects = new ArrayList<>();
        while (xml.nextChild()) {
            if (xml.name().equals("object")) {
                objects.add(object(tilesets));
            } else if (xml.name().equals("tileset") && xml.has("source")) {
                addTileset(tilesets);
            } else {
                xml.skip();
            }
        }
        return objects;
    }

    MapObject object(Tilesets tilesets) throws XMLStreamException, MapException {
        MapObject base = MapObject.DEFAULT;
        if (xml.has("template")) {
            try {
                base = links.template(file, xml.text("template", ""));
            } catch (MapException e) {
                throw xml.error("object " + xml.whole("id", 0) + ": " + e.getMessage());
            }
        }
        int id = xml.whole("id", 0);
        String name = xml.text("name", base.name());
        String type = xml.type(base.type());
        double x = xml.number("x", 0);
        double y = xml.number("y", 0);
        double width = xml.number("width", base.width());
        double height = xml.number("height", base.height());
        double rotation = xml.number("rotation", base.rotation());
        MapObject.Shape shape = xml.gid() != 0 ? new MapObject.TileImage(xml.gid(), tilesets) : base.shape();
        Properties properties = base.properties();
        while (xml.nextChild()) {
            if (xml.name().equals("properties")) {
                properties = properties().over(properties);
            } else {
                shape = shape();
                xml.skip();
            }
        }
        return new MapObject(id, name, type, x, y, width, height, rotation, shape, properties);
    }

    private MapObject.Shape shape() throws MapException {
        return switch (xml.name()) {
            case "ellipse" -> MapObject.Plain.ELLIPSE;
            case "capsule" -> MapObject.Plain.CAPSULE;
            case "point" -> MapObject.Plain.POINT;
            case "text" -> MapObject.Plain.TEXT;
            case "polygon" -> new MapObject.Outline(points(), true);
            case "polyline" -> new MapObject.Outline(points(), false);
            default -> new MapObject.Unknown(xml.name());
        };
    }

    private DoubleBuffer points() throws MapException {
        StringTokenizer words = new StringTokenizer(xml.text("points", ""), ", ");
        double[] points = new double[words.countTokens()];
        if (points.length % 2 != 0) {
            throw xml.error("the points of <" + xml.name() + "> are not x,y pairs; save the file again from Tiled");
        }
        for (int i = 0; i < points.length; i++) {
            points[i] = xml.parseNumber("a point", words.nextToken());
        }
        return DoubleBuffer.wrap(points);
    }
}
