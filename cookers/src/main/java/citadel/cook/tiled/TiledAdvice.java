package citadel.cook.tiled;

import static citadel.io.Messages.quote;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.select.Selectors;
import citadel.cook.tiled.CollisionWarnings.Count;
import citadel.cook.tiled.CollisionWarnings.Remedy;
import citadel.cook.tiled.Labels.Mark;
import citadel.cook.tiled.Properties.Property;
import citadel.cook.tiled.PropertyHints.Hint;
import citadel.cook.tiled.TiledCollisionRules.Reason;
import citadel.cook.tiled.TiledCollisionRules.Verdict;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Records the properties and names of a map that had no effect on collision, and suggests the settings that would apply
 * them.
 */
final class TiledAdvice {
    private static final int MAX_LISTED_PROPERTIES = 40;

    /** A layer with this many times fewer marked tiles than another may have them by accident. */
    private static final int STRAY_RATIO = 50;

    /** How much of an item turned out solid. */
    enum Outcome {
        OPEN,
        PARTLY_SOLID,
        SOLID
    }

    /** Many items share a tile's or a tileset's properties, which are looked through only once, at the end. */
    private record Use(Labels labels, boolean blocks, boolean explicit) {}

    private static final class LayerCounts {
        Count open = Count.ZERO;

        /** What is solid by a convention of its tile. */
        Count marked = Count.ZERO;

        boolean blocks;

        /**
         * Whether it has a shape that is not solid and has no tile, name or class. Such a shape was probably meant as a
         * wall.
         */
        boolean hasBareShape;
    }

    private final FlatLayers layers;
    private final Selectors selectors;
    private final CollisionWarnings warnings = new CollisionWarnings();
    private final Map<Use, Count> uses = new LinkedHashMap<>();
    private final List<LayerCounts> byLayer;
    private final Map<String, Long> unread = new TreeMap<>();

    /** The tiles in collision layers that come from a tileset made for them, and how many of each no setting decides. */
    private final Map<String, Count> collisionTiles = new TreeMap<>();

    TiledAdvice(FlatLayers layers, Selectors selectors) {
        this.layers = layers;
        this.selectors = selectors;
        byLayer = layers.all().stream().map(layer -> new LayerCounts()).toList();
    }

    void add(LayerItem item, Verdict verdict, Outcome outcome, Count count) {
        boolean blocks = outcome != Outcome.OPEN;
        addLabels(item, item.allLabels(), verdict, blocks, count);
        LayerCounts layer = byLayer.get(item.layer().index());
        layer.blocks |= blocks;
        boolean marked = verdict.reason() == Reason.CONVENTION
                || (verdict.reason() == Reason.SELECTOR && !selectors.mentions(LayerItem.BRIDGED));
        if (blocks && marked && item.bridged()) {
            warnings.add(
                    "solid tiles still block under walkable ones, such as bridges",
                    count,
                    Remedy.PASSABLE,
                    LayerItem.BRIDGED);
        }
        if (item.layer().solid()
                && verdict.reason() != Reason.FLAG
                && Selectors.fold(item.tile()).contains("collision")) {
            collisionTiles.merge(item.tile(), verdict.isExplicit() || !blocks ? Count.ZERO : count, Count::plus);
        }
        if (verdict.isExplicit()) {
            return;
        }
        if (verdict.reason() == Reason.CONVENTION && verdict.isSolid()) {
            addMarked(item, outcome, count, layer);
        }
        if (!blocks) {
            layer.open = layer.open.plus(count);
            MapObject object = item.object();
            layer.hasBareShape |= object != null && (item.tile() + object.name() + object.type()).isEmpty();
            return;
        }
        addContradictions(item, verdict, count);
    }

    /** Records an item that is solid by a conventional property such as {@code collides}. */
    private void addMarked(LayerItem item, Outcome outcome, Count count, LayerCounts layer) {
        Labels.marks(item.labels()).stream().filter(Mark::solid).findFirst().ifPresent(mark -> {
            if (outcome != Outcome.OPEN && Labels.marks(item.ownLabels()).isEmpty()) {
                layer.marked = layer.marked.plus(count);
            }
            if (outcome != Outcome.SOLID) {
                String finding = "of tiles with " + quote(selector(mark.property())) + " and collision shapes, "
                        + (outcome == Outcome.OPEN
                                ? "nothing is solid, as the shapes are off"
                                : "only the shapes are solid");
                warnings.add(finding, count, Remedy.WHOLE_TILES, selector(mark.property()));
            }
        });
    }

    /** For a collision shape of a tile. */
    void addShape(LayerItem shape, Verdict verdict, Count count) {
        addLabels(shape, Labels.join(shape.ownLabels(), List.of()), verdict, verdict.isSolid(), count);
    }

    /** Call this or {@link #nothingSolid} once, at the end. */
    void report(Notes notes, CookOptions options) {
        conclude();
        selectors.unmatched().forEach(notes::warn);
        warnings.warnings(options).forEach(notes::warn);
        if (!unread.isEmpty()) {
            notes.info("these tile properties are in use and were not read: " + unreadList());
        }
    }

    MapException nothingSolid() {
        conclude();
        List<String> sentences = new ArrayList<>(List.of("the map has no collision"));
        selectors.unmatched().forEach(line -> sentences.add("The setting " + line));
        List<String> settings = new ArrayList<>();
        List<String> flags = new ArrayList<>();
        for (Remedy remedy : List.of(Remedy.SOLID, Remedy.LAYERS)) {
            List<String> values = warnings.proposed(remedy);
            if (!values.isEmpty()) {
                settings.add(Selectors.setting(remedy == Remedy.SOLID ? "solid" : "layers", values));
                values.forEach(value -> flags.add((remedy == Remedy.SOLID ? "--solid " : "--layer ") + quote(value)));
            }
        }
        if (!settings.isEmpty()) {
            sentences.add("Going by the names in it, try " + String.join(" and ", settings)
                    + " under [cook] in the map's .toml, or " + String.join(" ", flags));
        }
        sentences.add(layers.describe());
        if (!unread.isEmpty()) {
            sentences.add("Its tiles have the properties " + unreadList());
        }
        if (settings.isEmpty()) {
            sentences.add("Under [cook] in the map's .toml, choose the solid layers with layers = [\"NAME\"], or the"
                    + " solid tiles and objects with solid = [\"PROPERTY\"]; the flags are --layer and --solid. Or in"
                    + " Tiled, name a layer collision, or give a layer or tile the bool property " + Labels.FLAG);
        }
        return new MapException(String.join(". ", sentences));
    }

    private void addLabels(LayerItem item, List<Labels> all, Verdict verdict, boolean blocks, Count count) {
        all.forEach(labels -> uses.merge(new Use(labels, blocks, verdict.isExplicit()), count, Count::plus));
        if (!verdict.isExplicit() && !item.name().isEmpty()) {
            addHint(
                    PropertyHints.ofName(item.name()),
                    blocks,
                    "name",
                    item.name(),
                    LayerItem.NAME + "=" + item.name(),
                    count);
        }
    }

    /** Something that blocks may be marked as open too, by its own properties or by its layer's. */
    private void addContradictions(LayerItem item, Verdict verdict, Count count) {
        String cause = verdict.reason() == Reason.COLLISION_LAYER
                ? "it is in a collision layer"
                : verdict.reason() == Reason.CONVENTION ? "another property says so" : "it has collision shapes";
        List<Property> open = new ArrayList<>();
        Labels.marks(item.labels()).stream().filter(mark -> !mark.solid()).forEach(mark -> open.add(mark.property()));
        // Our own property is false here, or the verdict would be explicit.
        item.values(Labels.FLAG).stream()
                .filter(text -> !Selectors.truth(text).orElse(true))
                .forEach(text -> open.add(new Property(Labels.FLAG, text)));
        for (Property property : open) {
            String finding = "what has " + quote(selector(property)) + " is still solid, because " + cause;
            warnings.add(finding, count, Remedy.PASSABLE, selector(property));
        }
        for (Mark mark : Labels.marks(item.layer().labels())) {
            if (!mark.solid()) {
                String finding = "layer " + quote(item.layer().path()) + " has " + quote(selector(mark.property()))
                        + ", but holds something solid";
                warnings.add(
                        finding,
                        count,
                        Remedy.PASSABLE,
                        LayerItem.LAYER + "=" + item.layer().path());
            }
        }
    }

    private void conclude() {
        uses.forEach(this::addUnread);
        boolean hasCollisionLayer = layers.all().stream().anyMatch(PlacedLayer::solid);
        long mostMarked = byLayer.stream()
                .mapToLong(counts -> counts.marked.total())
                .max()
                .orElse(0);
        for (PlacedLayer layer : layers.all()) {
            addLayer(layer, byLayer.get(layer.index()), hasCollisionLayer, mostMarked);
        }
        if (collisionTiles.size() > 1) {
            String finding =
                    collisionTiles.size() + " different tiles of a collision tileset are in use, and those that"
                            + " no setting selects are solid, though a game may give each its own meaning";
            collisionTiles.values().removeIf(Count.ZERO::equals);
            collisionTiles.forEach(
                    (tile, count) -> warnings.add(finding, count, Remedy.OPEN_SOME, LayerItem.TILE + "=" + tile));
        }
    }

    private void addLayer(PlacedLayer layer, LayerCounts counts, boolean hasCollisionLayer, long mostMarked) {
        // Where collision is given in another way, tiles of walls or buildings are only their picture.
        boolean isPicture = !counts.hasBareShape && (hasCollisionLayer || counts.blocks);
        if (counts.open.total() > 0 && !layer.solid()) {
            // A path would repeat the words of a group's name for each layer in it.
            layer.names().stream()
                    .filter(name -> !name.contains("/"))
                    .filter(name ->
                            PropertyHints.namesCollision(name) || (!isPicture && PropertyHints.namesWalls(name)))
                    .findFirst()
                    .ifPresent(name -> warnings.add(
                            (counts.blocks ? "not everything" : "nothing") + " in layer " + quote(name) + " is solid",
                            counts.open,
                            Remedy.LAYERS,
                            name));
        }
        // Phaser games name in their code the layers whose marked tiles collide.
        long marked = counts.marked.total();
        boolean scenery = PropertyHints.isScenery(layer.path())
                || layer.hidden()
                || counts.marked.objects() > 0
                || marked * STRAY_RATIO < mostMarked;
        if (marked > 0 && marked < mostMarked && scenery) {
            String finding = "what is marked as solid also blocks in layer " + quote(layer.path())
                    + ", which may be only scenery";
            warnings.add(finding, counts.marked, Remedy.PASSABLE, LayerItem.LAYER + "=" + layer.path());
        }
    }

    private void addUnread(Use use, Count count) {
        String type = use.labels.type();
        if (!use.explicit && !type.isEmpty()) {
            addHint(PropertyHints.ofName(type), use.blocks, "class", type, type, count);
        }
        for (Property property : use.labels.properties().all()) {
            if (Labels.isRead(property) || (use.explicit && selectors.mentions(property.name()))) {
                continue;
            }
            if (use.labels.ofTile()) {
                unread.merge(property.name(), count.total(), Long::sum);
            }
            Hint hint = use.explicit ? Hint.NONE : PropertyHints.ofProperty(property);
            if (hint == Hint.PARTLY_PASSABLE && !use.blocks) {
                String finding = notRead("property", property.name(), "open from every side");
                warnings.add(finding, count, Remedy.CLOSE_SIDES, selector(property));
            }
            addHint(hint, use.blocks, "property", property.name(), selector(property), count);
        }
    }

    private void addHint(Hint hint, boolean blocks, String kind, String name, String selector, Count count) {
        if (hint == Hint.SOLID && !blocks) {
            warnings.add(notRead(kind, name, "open"), count, Remedy.SOLID, selector);
        } else if (hint != Hint.SOLID && hint != Hint.NONE && blocks) {
            warnings.add(notRead(kind, name, "solid"), count, Remedy.PASSABLE, selector);
        }
    }

    private static String notRead(String kind, String name, String result) {
        return "the " + kind + " " + quote(name) + " is not read, so what has it is " + result;
    }

    private static String selector(Property property) {
        return Selectors.truth(property.text()).orElse(false)
                ? property.name()
                : property.name() + "=" + property.text();
    }

    /** Each with the number of placed tiles that have it. The commonest come first. */
    private String unreadList() {
        int more = unread.size() - MAX_LISTED_PROPERTIES;
        return unread.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MAX_LISTED_PROPERTIES)
                .map(entry -> quote(entry.getKey()) + " (" + new Count(entry.getValue(), 0) + ")")
                .collect(Collectors.joining(", ", "", more > 0 ? " and " + more + " more" : ""));
    }
}
