package citadel.cook.ldtk;

import citadel.cook.select.NameHints;
import citadel.cook.select.Selectors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The free text that a tileset holds for one tile, as fields. Games write JSON, lines of name=value, or bare words. */
final class CustomData {
    private static final Pattern FIELD = Pattern.compile(
            "(\\p{L}[\\p{L}\\p{M}\\d_.-]*+)\"?\\h*+(?:[:=]\\h*+(?:\"([^\"]*+)\"|([^\\s,;\"{}\\[\\]]*+)))?");
    private static final Pattern WALKS = Pattern.compile("(?i)(is|can)?_?(walk|walkable|passable)");
    private static final int MAX_MARKS = 5;

    /** A field that looks as if it is about collision. */
    record Mark(String selector, boolean blocks) {}

    /** By folded name, with the tile's own ID. */
    final Map<String, String> fields = new LinkedHashMap<>();

    /** The field names, for the log. Text that has no word in it is listed whole. */
    final List<String> names;

    final List<Mark> marks;

    /** How often the tile is placed. */
    long count;

    /** Fields past {@code limit} are not read. */
    CustomData(int tile, String text, int limit) {
        Map<String, String> written = new LinkedHashMap<>();
        for (Matcher field = FIELD.matcher(text); written.size() < limit && field.find(); ) {
            String value = field.group(2) != null ? field.group(2) : field.group(3);
            written.putIfAbsent(field.group(1), value == null ? "true" : value);
        }
        fields.put("tile", Integer.toString(tile));
        written.forEach((name, value) -> fields.putIfAbsent(Selectors.fold(name), value));
        names = written.isEmpty() && !text.isBlank() ? List.of(text) : List.copyOf(written.keySet());
        marks = written.entrySet().stream()
                .flatMap(field -> mark(field.getKey(), field.getValue()))
                .limit(MAX_MARKS)
                .toList();
    }

    private static Stream<Mark> mark(String name, String value) {
        Optional<Boolean> truth = Selectors.truth(value);
        String selector = truth.orElse(false) ? name : name + "=" + value;
        boolean on = truth.orElse(!value.equals("none") && !value.equals("null"));
        if (NameHints.mayBlock(name)) {
            return Stream.of(new Mark(selector, on && !NameHints.looksOpen(value)));
        }
        if (WALKS.matcher(name).matches()) {
            return Stream.of(new Mark(selector, !on));
        }
        return NameHints.mayBlock(value) ? Stream.of(new Mark(selector, true)) : Stream.empty();
    }
}
