package citadel.console.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.util.HexFormat;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a drawing as SVG. It needs no fonts, since the viewer draws the text. */
public final class Svg {
    private final XMLStreamWriter xml;

    private Svg(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static byte[] encode(Drawing drawing) {
        StringWriter text = new StringWriter();
        try {
            new Svg(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(drawing);
        } catch (XMLStreamException e) {
            throw new IllegalStateException("writing to memory cannot fail", e);
        }
        return text.toString().getBytes(UTF_8);
    }

    private void write(Drawing drawing) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start("svg");
        xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
        set("width", drawing.width);
        set("height", drawing.height);
        set("viewBox", "0 0 " + drawing.width + " " + drawing.height);
        set("font-family", "DejaVu Sans, Verdana, sans-serif");
        set("stroke-linecap", "round");
        set("stroke-linejoin", "round");
        start("title");
        xml.writeCharacters(drawing.title);
        xml.writeEndElement();
        start("rect");
        set("width", drawing.width);
        set("height", drawing.height);
        set("fill", colour(Palette.PAGE));
        xml.writeEndElement();
        for (Drawing.Item item : drawing.items) {
            write(item);
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.close();
    }

    private void write(Drawing.Item item) throws XMLStreamException {
        if (item instanceof Drawing.Fill fill) {
            startPath(fill.role(), fill.outlines(), "Z");
            set("fill", colour(fill.colour()));
        } else if (item instanceof Drawing.Stroke stroke) {
            startPath(stroke.role(), stroke.lines(), "");
            set("fill", "none");
            set("stroke", colour(stroke.colour()));
            set("stroke-width", stroke.width());
            if (stroke.dashed()) {
                set("stroke-dasharray", Drawing.DASH);
            }
        } else if (item instanceof Drawing.Text text) {
            start("text");
            set("x", text.x());
            set("y", text.y());
            set("font-size", text.size());
            set("text-anchor", text.centred() ? "middle" : "start");
            set("fill", colour(text.colour()));
            set("stroke", colour(Palette.PAGE));
            set("stroke-width", Drawing.HALO);
            set("paint-order", "stroke");
            xml.writeCharacters(text.text());
        }
    }

    private void startPath(String role, List<float[]> parts, String ending) throws XMLStreamException {
        StringBuilder data = new StringBuilder();
        for (float[] part : parts) {
            for (int i = 0; i < part.length; i++) {
                data.append(i == 0 ? 'M' : ' ').append(Math.round(10 * part[i]) / 10f);
            }
            data.append(ending);
        }
        start("path");
        set("class", role);
        set("d", data);
    }

    private void start(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private void set(String attribute, Object value) throws XMLStreamException {
        xml.writeAttribute(attribute, value.toString());
    }

    private static String colour(int rgb) {
        return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
    }
}
