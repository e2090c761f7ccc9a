package citadel.cook.tiled;

import citadel.cook.geometry.WallStyle;
import citadel.cook.select.Selectors;
import citadel.cook.tiled.Properties.Property;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The class and the properties of an object, a tile, a tileset or a layer, and the collision marks among them.
 *
 * @param ofTile whether they are a tile's or a tileset's
 */
record Labels(String type, Properties properties, boolean ofTile) {
    static final String FLAG = WallStyle.COLLISION;

    /**
     * The property names that game engines commonly use for collision. True means solid, except for {@code walkable}.
     */
    private static final List<String> CONVENTIONS =
            List.of("collides", "collision", "collidable", "solid", "blocked", "walkable");

    /** A property with one of the engines' names, and what its value says. */
    record Mark(Property property, boolean solid) {}

    /** Concatenates two lists, leaving out entries that have no class and no properties. */
    static List<Labels> join(List<Labels> nearer, List<Labels> farther) {
        return Stream.concat(nearer.stream(), farther.stream())
                .filter(labels ->
                        !labels.type.isEmpty() || !labels.properties.all().isEmpty())
                .toList();
    }

    /** The value of our own collision property, or nothing if it is not set. */
    Optional<Boolean> flag() throws MapException {
        String value = properties.get(FLAG);
        Optional<Boolean> flag = value == null ? Optional.empty() : Selectors.truth(value);
        if (value != null && flag.isEmpty()) {
            throw new MapException(FLAG + " is " + Messages.quote(value) + "; make it a bool property");
        }
        return flag;
    }

    /** The first of them that sets our own collision property decides. */
    static Optional<Boolean> flag(List<Labels> nearestFirst) throws MapException {
        for (Labels labels : nearestFirst) {
            if (labels.flag().isPresent()) {
                return labels.flag();
            }
        }
        return Optional.empty();
    }

    /** The marks of the first of them that has any. They may contradict each other. */
    static List<Mark> marks(List<Labels> nearestFirst) {
        List<Mark> marks = new ArrayList<>();
        for (int i = 0; i < nearestFirst.size() && marks.isEmpty(); i++) {
            for (String name : CONVENTIONS) {
                Property property = nearestFirst.get(i).properties.find(name);
                if (property != null) {
                    Selectors.truth(property.text())
                            .ifPresent(value -> marks.add(new Mark(property, value != name.equals("walkable"))));
                }
            }
        }
        return marks;
    }

    /** Whether Citadel reads the property without any setting. */
    static boolean isRead(Property property) {
        String name = Selectors.fold(property.name());
        return List.of(FLAG, WallStyle.HEIGHT, WallStyle.SURFACE).contains(name)
                || (CONVENTIONS.contains(name)
                        && Selectors.truth(property.text()).isPresent());
    }
}
