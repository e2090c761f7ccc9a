package citadel.cook.format;

import java.util.List;

/**
 * Patterns that choose the parts of a level by name, in which {@code *} is any text and {@code ?} any one character.
 *
 * @param include empty for every part
 * @param exclude wins over {@code include}
 */
public record Selection(List<String> include, List<String> exclude) {

    /** Selects every part. */
    public static final Selection ALL = new Selection(List.of(), List.of());

    /** Copies the lists. */
    public Selection {
        include = List.copyOf(include);
        exclude = List.copyOf(exclude);
    }

    /** Whether there are no patterns. */
    public boolean isAll() {
        return include.isEmpty() && exclude.isEmpty();
    }
}
