package citadel.cli;

import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A floor plan, parsed from its SVG. */
record Picture(Document svg) {
    static Picture read(Path file) throws Exception {
        return new Picture(
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile()));
    }

    List<Element> elements(String tag) {
        NodeList nodes = svg.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    List<String> texts() {
        return elements("text").stream().map(Element::getTextContent).toList();
    }

    /** Every path of a class. */
    Path2D shape(String role) {
        Path2D shape = new Path2D.Double();
        for (Element path : elements("path")) {
            if (path.getAttribute("class").equals(role)) {
                Arrays.stream(path.getAttribute("d").split("Z?M|Z")).skip(1).forEach(part -> append(part, shape));
            }
        }
        return shape;
    }

    private static void append(String part, Path2D shape) {
        double[] numbers =
                Arrays.stream(part.split(" ")).mapToDouble(Double::parseDouble).toArray();
        shape.moveTo(numbers[0], numbers[1]);
        for (int i = 2; i < numbers.length; i += 2) {
            shape.lineTo(numbers[i], numbers[i + 1]);
        }
    }

    /** The pixel that is so many map units right of and below the top left corner of a level that is so wide. */
    Point2D pixel(double levelWidth, double right, double down) {
        Rectangle2D border = shape("border").getBounds2D();
        // Ticks reach 5 pixels out of the border, and the level lies 16 inside it.
        double scale = (border.getWidth() - 5 - 32) / levelWidth;
        return new Point2D.Double(border.getX() + 21 + right * scale, border.getY() + 21 + down * scale);
    }
}
