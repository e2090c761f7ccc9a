package citadel.lua;

import citadel.fixtures.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the LuaLS files declare. It relies on their layout: a blank line after each declaration. */
final class Annotations {
    private static final Pattern MEMBER = Pattern.compile("(?m)^(function )?citadel\\.([\\w.]+)");
    private static final Pattern CLASS = Pattern.compile("@class (?:\\(exact\\) )?([\\w.]+)(?:: ([\\w.]+))?");
    private static final Pattern TYPE = Pattern.compile("@(?:class|alias) (?:\\(exact\\) )?([\\w.]+)");
    private static final Pattern FIELD = Pattern.compile("@field (\\w+\\??)");

    /** The text of each declaration, by its path under {@code citadel}. */
    final Map<String, String> members = new TreeMap<>();

    final List<String> texts = new ArrayList<>();
    /** Classes and aliases. */
    final List<String> types = new ArrayList<>();

    private final Map<String, String> classes = new TreeMap<>();

    Annotations() throws IOException {
        try (Stream<Path> files =
                Files.list(Corpus.projectRoot().resolve("cli/src/main/resources/citadel/starter/types"))) {
            for (Path file : files.toList()) {
                String text = Files.readString(file);
                texts.add(text);
                TYPE.matcher(text).results().forEach(match -> types.add(match.group(1)));
                for (String block : text.split("\n\n", -1)) {
                    MEMBER.matcher(block).results().forEach(match -> members.put(match.group(2), block));
                    CLASS.matcher(block).results().forEach(match -> classes.put(match.group(1), block));
                }
            }
        }
    }

    static List<String> typesNamedIn(String text) {
        return Pattern.compile("citadel\\.[A-Z]\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** With the inherited ones. An optional one ends in a question mark. */
    List<String> fields(String className) {
        String block = classes.get(className);
        List<String> fields = new ArrayList<>(
                FIELD.matcher(block).results().map(match -> match.group(1)).toList());
        Matcher head = CLASS.matcher(block);
        if (head.find() && head.group(2) != null) {
            fields.addAll(fields(head.group(2)));
        }
        return fields;
    }

    List<String> fieldNames(String className) {
        return fields(className).stream()
                .map(field -> field.replace("?", ""))
                .sorted()
                .toList();
    }
}
