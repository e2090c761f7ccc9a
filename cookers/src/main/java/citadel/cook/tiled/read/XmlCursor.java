package citadel.cook.tiled.read;

import citadel.cook.io.LevelFiles;
import citadel.map.MapException;
import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.file.Path;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * Walks an XML file element by element. Whoever is handed an element reads it to its end, by {@link #skip} or by
 * calling {@link #nextChild} until that returns false.
 */
final class XmlCursor implements Fields {
    private static final int MAX_DEPTH = 100;

    /** Reads the element that the cursor is on. */
    interface Parser<T> {
        T parse(XmlCursor xml) throws XMLStreamException, MapException;
    }

    private final XMLStreamReader reader;

    private XmlCursor(XMLStreamReader reader) {
        this.reader = reader;
    }

    static <T> T read(Path file, long maxBytes, String root, Parser<T> parser) throws IOException, MapException {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        // Old Tiled versions write a DOCTYPE. It is passed over: nothing is fetched and no entity is defined.
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, (int) maxBytes);
        // A lazy parse reports faults in text as unchecked exceptions.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        try (InputStream in = LevelFiles.open(file, maxBytes)) {
            XmlCursor xml = new XmlCursor(factory.createXMLStreamReader(in));
            try {
                if (!xml.nextChild() || !xml.name().equals(root)) {
                    throw xml.error("this is not a Tiled " + root + ": it starts with <" + xml.name() + ">");
                }
                T result = parser.parse(xml);
                // A second root, as a bad merge leaves, must not be lost in silence.
                while (xml.reader.hasNext()) {
                    xml.reader.next();
                }
                return result;
            } catch (XMLStreamException e) {
                int line = Objects.requireNonNullElse(e.getLocation(), xml.reader.getLocation())
                        .getLineNumber();
                throw malformed("line " + line + ": ", e);
            }
        } catch (XMLStreamException e) {
            throw malformed("", e);
        }
    }

    private static MapException malformed(String place, XMLStreamException e) {
        return new MapException(place + "the XML cannot be read (" + cause(e) + "); save the file again from Tiled", e);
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

    String name() {
        return reader.getLocalName();
    }

    /** Moves to the next child element. Returns false at the end of the parent. */
    boolean nextChild() throws XMLStreamException {
        return nextChild(new StringBuilder(0));
    }

    /** The same, and keeps the text on the way. */
    boolean nextChild(StringBuilder text) throws XMLStreamException {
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

    void skip() throws XMLStreamException {
        while (nextChild()) {
            skip();
        }
    }

    @Override
    public boolean has(String attribute) {
        return reader.getAttributeValue(null, attribute) != null;
    }

    @Override
    public String text(String attribute, String fallback) {
        return Objects.requireNonNullElse(reader.getAttributeValue(null, attribute), fallback);
    }

    @Override
    public double number(String attribute, double fallback) throws MapException {
        return has(attribute) ? parseNumber(attribute, text(attribute, "")) : fallback;
    }

    double parseNumber(String attribute, String text) throws MapException {
        try {
            double value = Double.parseDouble(text);
            if (Double.isFinite(value)) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw badValue(attribute, text, "a number");
        }
        throw badValue(attribute, text, "a finite number");
    }

    @Override
    public String describe(String attribute) {
        return attribute + " of <" + name() + ">";
    }

    int line() {
        return reader.getLocation().getLineNumber();
    }

    @Override
    public MapException error(String message) {
        return new MapException("line " + line() + ": " + message);
    }
}
