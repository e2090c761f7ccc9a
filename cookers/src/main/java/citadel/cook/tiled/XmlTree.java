package citadel.cook.tiled;

import citadel.cook.io.LevelFiles;
import citadel.cook.io.Value;
import citadel.map.IntList;
import citadel.map.MapException;
import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * Parses a Tiled XML file into a tree with the layout of Tiled's JSON, so that one reader serves both. The differences
 * that remain are these: a layer's data is always in chunks, a shape is named by {@code shape} and has its
 * {@code points} as text, a tile's object group is among its {@code layers}, and the members of a class are typed
 * {@code properties}.
 */
final class XmlTree {
    static final String REMEDY = "save the file again from Tiled";
    private static final Value.Source SOURCE = new Value.Source("", REMEDY, true);
    private static final int MAX_DEPTH = 100;

    /** Bounds the memory of the tree. The cells of a layer take none of it. */
    private static final int MAX_ELEMENTS = 5_000_000;

    private final XMLStreamReader reader;
    private int elements;

    /** The attributes of an element, and what its children add. */
    private final class Element {
        final Map<String, Object> fields = new HashMap<>(4);
        final Map<String, List<Value.Node>> lists = new HashMap<>(2);
        final int line = reader.getLocation().getLineNumber();

        Element() {
            for (int i = 0; i < reader.getAttributeCount(); i++) {
                fields.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
            }
        }

        List<Value.Node> list(String key) {
            return lists.computeIfAbsent(key, absent -> new ArrayList<>(1));
        }

        Value.Node node() {
            fields.putAll(lists);
            return new Value.Node(fields, "", line, 0);
        }
    }

    private XmlTree(XMLStreamReader reader) {
        this.reader = reader;
    }

    /** Whether the root element has this name and this attribute. The rest of the file is not read. */
    static boolean hasRoot(Path file, long maxBytes, String root, String attribute) {
        try (InputStream in = LevelFiles.open(file, maxBytes)) {
            XmlTree tree = new XmlTree(factory(maxBytes).createXMLStreamReader(in));
            return tree.nextChild(new StringBuilder())
                    && tree.reader.getLocalName().equals(root)
                    && !tree.attribute(attribute).isEmpty();
        } catch (IOException | MapException | XMLStreamException unreadable) {
            return false;
        }
    }

    private static XMLInputFactory factory(long maxBytes) {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        // Old Tiled versions write a DOCTYPE. It is skipped: nothing is fetched and no entity is defined.
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, (int) maxBytes);
        // A lazy parse reports faults in text as unchecked exceptions.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    static Value read(Path file, long maxBytes, String root) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, maxBytes)) {
            XMLStreamReader reader = factory(maxBytes).createXMLStreamReader(in);
            try {
                return new XmlTree(reader).document(root);
            } catch (XMLStreamException e) {
                int line = Objects.requireNonNullElse(e.getLocation(), reader.getLocation())
                        .getLineNumber();
                throw malformed("line " + line + ": ", e);
            }
        } catch (XMLStreamException e) {
            throw malformed("", e);
        }
    }

    private Value document(String root) throws XMLStreamException, MapException {
        if (!nextChild(new StringBuilder()) || !reader.getLocalName().equals(root)) {
            throw error("this is not a Tiled " + root + ": it starts with <" + reader.getLocalName() + ">");
        }
        Element element = element();
        element.list("layers");
        // A second root, as a bad merge leaves, must not be lost in silence.
        while (reader.hasNext()) {
            reader.next();
        }
        return Value.of(element.node(), SOURCE);
    }

    /** Reads the element that the parser is on, to its end. */
    private Element element() throws XMLStreamException, MapException {
        String name = reader.getLocalName();
        Element element = start();
        StringBuilder text = new StringBuilder(0);
        while (nextChild(text)) {
            addChild(name, element);
        }
        switch (name) {
            case "layer" -> {
                element.fields.put("type", "tilelayer");
                element.list("chunks");
            }
            case "objectgroup", "imagelayer", "group" -> element.fields.put("type", name);
            case "property", "item" -> {
                if ("list".equals(element.fields.get("type"))) {
                    element.list("value");
                } else if ("class".equals(element.fields.get("type"))) {
                    element.list("properties");
                } else {
                    element.fields.putIfAbsent("value", text.toString());
                }
            }
            default -> {}
        }
        return element;
    }

    private void addChild(String parentName, Element parent) throws XMLStreamException, MapException {
        String name = reader.getLocalName();
        if (parentName.equals("object") && !name.equals("properties")) {
            parent.fields.put("shape", name);
            parent.fields.put("points", attribute("points"));
            skip();
            return;
        }
        switch (name) {
            case "layer", "objectgroup", "imagelayer", "group" ->
                parent.list("layers").add(element().node());
            case "tileset", "tile", "object" ->
                parent.list(name + "s").add(element().node());
            case "properties" -> parent.list(name).addAll(element().list(name));
            case "property" -> parent.list("properties").add(element().node());
            case "item" -> parent.list("value").add(element().node());
            case "tileoffset", "grid", "image" ->
                parent.fields.put(name, element().node());
            case "data" -> addCells(attribute("encoding"), attribute("compression"), parent.list("chunks"));
            default -> skip();
        }
    }

    /** Reads a layer's data, or one chunk of it. */
    private void addCells(String encoding, String compression, List<Value.Node> chunks)
            throws XMLStreamException, MapException {
        boolean isChunk = reader.getLocalName().equals("chunk");
        Element chunk = start();
        StringBuilder text = new StringBuilder();
        IntList listed = new IntList();
        while (nextChild(text)) {
            if (!isChunk && reader.getLocalName().equals("chunk")) {
                addCells(encoding, compression, chunks);
                continue;
            }
            if (reader.getLocalName().equals("tile")) {
                Value tile = Value.of(new Element().node(), SOURCE);
                listed.add(PartReader.gid(tile));
            }
            skip();
        }
        if (isChunk || listed.size() > 0 || !text.chars().allMatch(Character::isWhitespace)) {
            chunk.fields.put("encoding", encoding);
            chunk.fields.put("compression", compression);
            chunk.fields.put("data", encoding.isEmpty() ? listed.toArray() : text.toString());
        } else if (!chunks.isEmpty()) {
            return;
        }
        chunks.add(chunk.node());
    }

    private Element start() throws MapException {
        if (++elements > MAX_ELEMENTS) {
            throw error("the file has more than the limit of " + MAX_ELEMENTS + " elements; split the map");
        }
        return new Element();
    }

    private String attribute(String name) {
        return Objects.requireNonNullElse(reader.getAttributeValue(null, name), "");
    }

    /** Moves to the next child element, and keeps the text on the way. Returns false at the end of the parent. */
    private boolean nextChild(StringBuilder text) throws XMLStreamException {
        while (true) {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                return event == XMLStreamConstants.START_ELEMENT;
            }
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            }
        }
    }

    private void skip() throws XMLStreamException {
        while (nextChild(new StringBuilder(0))) {
            skip();
        }
    }

    private MapException error(String message) {
        return new MapException("line " + reader.getLocation().getLineNumber() + ": " + message);
    }

    private static MapException malformed(String place, XMLStreamException e) {
        return new MapException(place + "the XML cannot be read (" + cause(e) + "); " + REMEDY, e);
    }

    private static String cause(XMLStreamException e) {
        if (e instanceof WstxEOFException) {
            return "it is cut short, or a tag or a quote is not closed";
        }
        if (e.getCause() instanceof CharConversionException || e.getCause() instanceof UnsupportedEncodingException) {
            return "the text is not UTF-8";
        }
        // Woodstox has no exception type for its limits.
        return String.valueOf(e.getMessage()).startsWith("Maximum Element Depth")
                ? "it is nested past the limit of " + MAX_DEPTH + " elements"
                : "unexpected text, such as a stray < or &, an unknown entity, a missing quote, or tags that do not match";
    }
}
