package citadel.cook.tiled;

import citadel.cook.select.NameHints;
import citadel.cook.select.Selectors;
import citadel.cook.tiled.Properties.Property;
import java.util.Optional;
import java.util.regex.Pattern;

/** Guesses whether a game's own property and layer names are about collision. A guess can only cause a warning. */
final class PropertyHints {
    enum Hint {
        SOLID,
        PASSABLE,
        /** About walking, with a value such as a list of sides. */
        PARTLY_PASSABLE,
        NONE
    }

    private static final int MAX_WORD_CHARS = 100;
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^a-z]");

    /** Words whose false means passable. A tile that is not a wall may still be a tree, so that word is not here. */
    private static final Pattern BLOCKS =
            word(".*colli[ds].*|solids?|block(ed|er|ing|s(move|movement|player|path)?)?|obstruct(ed|s|ion)");

    private static final Pattern OBSTACLE = word("walls?|obstacles?|barriers?|blocks?");
    private static final Pattern WALKS = word("walk(able|through)?|pass(able|through)?|travers[ai]ble|crossable"
            + "|move(ment)?|navigable|accessible|enter(able|from)?");
    private static final Pattern TRIGGER = word("sensor|trigger|event|warp|portal|teleport|spawn|ladder");

    /** Games that have these keep walkers off the water, and may give a speed of 0 as the value. */
    private static final Pattern WATER = word("surfable|swimmable");

    private static final Pattern NEGATED = Pattern.compile("(?:is|can|has)?(?:not|non|no|un|im|ignore|disable)(.+)");
    private static final Pattern SOLID_LAYER = Pattern.compile("(buildings?|platforms?)( ?layer)?");
    private static final Pattern SCENERY =
            Pattern.compile(".*(above|over|foreground|background|front|roof|sky|decor|parallax).*");

    private PropertyHints() {}

    static Hint ofProperty(Property property) {
        // The last part is the member of a class.
        String name = letters(property.name().substring(property.name().lastIndexOf('.') + 1));
        String value = Selectors.fold(property.text());
        Optional<Boolean> truth = value.equals("none") ? Optional.of(false) : Selectors.truth(value);
        boolean on = truth.orElse(true);
        String negated = NEGATED.matcher(name).replaceFirst("$1");
        if (!negated.equals(name) && (is(BLOCKS, negated) || is(WALKS, negated))) {
            return !on ? Hint.NONE : is(WALKS, negated) ? Hint.SOLID : Hint.PASSABLE;
        }
        if (is(BLOCKS, name)) {
            return on ? Hint.SOLID : Hint.PASSABLE;
        }
        if (is(WALKS, name)) {
            // An empty list of sides to enter from is a wall. Other empty properties count by being there.
            boolean closed = !on || (value.isEmpty() && name.endsWith("from"));
            return closed ? Hint.SOLID : truth.isPresent() || value.isEmpty() ? Hint.PASSABLE : Hint.PARTLY_PASSABLE;
        }
        if (is(WATER, name)) {
            return on || value.equals("0") ? Hint.SOLID : Hint.NONE;
        }
        if (on && (is(OBSTACLE, name) || is(TRIGGER, name))) {
            return is(OBSTACLE, name) ? Hint.SOLID : truth.isPresent() ? Hint.PASSABLE : Hint.NONE;
        }
        // As in type=wall. Text with spaces or marks in it is a script or a message.
        return value.equals(letters(value)) ? ofName(value) : Hint.NONE;
    }

    /** Whether the property says that a tile can be walked on, like a bridge, and not merely that it does not block. */
    static boolean isWalkway(Property property) {
        return is(WALKS, letters(property.name())) && ofProperty(property) != Hint.SOLID;
    }

    /** For a class, or the name of an object or a layer. */
    static Hint ofName(String text) {
        String name = letters(text);
        String negated = NEGATED.matcher(name).replaceFirst("$1");
        if (!negated.equals(name) && (is(BLOCKS, negated) || is(WALKS, negated))) {
            return is(WALKS, negated) ? Hint.SOLID : Hint.PASSABLE;
        }
        if (is(BLOCKS, name) || is(OBSTACLE, name)) {
            return Hint.SOLID;
        }
        return is(WALKS, name) || is(TRIGGER, name) ? Hint.PASSABLE : Hint.NONE;
    }

    /** Whether a layer is named for collision itself, as {@code Colliders} and {@code Solid Ground} are. */
    static boolean namesCollision(String layerName) {
        return (ofName(layerName) == Hint.SOLID || NameHints.saysSolid(layerName)) && !is(OBSTACLE, letters(layerName));
    }

    /** Whether a layer is named for things that block, of which it may hold only the picture. */
    static boolean namesWalls(String layerName) {
        return is(OBSTACLE, letters(layerName))
                || is(SOLID_LAYER, Selectors.fold(layerName))
                || (NameHints.looksLikeWall(layerName) && !isScenery(layerName));
    }

    static boolean isScenery(String layerName) {
        return is(SCENERY, letters(layerName));
    }

    private static Pattern word(String choices) {
        return Pattern.compile("(is|can|has)?(" + choices + ")(tiles?|layer|objects?|area|zone)?");
    }

    private static boolean is(Pattern pattern, String word) {
        return pattern.matcher(word).matches();
    }

    private static String letters(String text) {
        return text.length() > MAX_WORD_CHARS
                ? ""
                : NOT_A_LETTER.matcher(Selectors.fold(text)).replaceAll("");
    }
}
