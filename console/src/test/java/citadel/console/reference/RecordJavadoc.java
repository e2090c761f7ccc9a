package citadel.console.reference;

import citadel.fixtures.Corpus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Javadoc of a record, read from its source file, as Markdown sentences. */
final class RecordJavadoc {
    private static final List<String> MODULES = List.of("console", "server", "engine", "spatial", "map-format");

    /** The summary, and then each {@code @param}. */
    private final List<String> parts;

    RecordJavadoc(Class<?> type) {
        String source = read(type.getNestHost().getName().replace('.', '/') + ".java");
        // Only annotations, each with an optional line comment, may stand between the comment and the record.
        Matcher comment = Pattern.compile("/\\*\\*((?:[^*]++|\\*(?!/))*+)\\*/\\s*(?:@.*\\s*)*(?:public )?record "
                        + type.getSimpleName() + "\\(")
                .matcher(source);
        String text = comment.find() ? comment.group(1) : "";
        parts = List.of(text.replaceAll("\\s*\\n\\s*(\\*\\s*)*", " ")
                .replaceAll("\\{@(?:code|link) #?([^}]*)}", "`$1`")
                .split("@param ", -1));
    }

    String summary() {
        return parts.get(0).strip();
    }

    /** Empty if the component has no {@code @param}. */
    String of(String component) {
        return parts.stream()
                .skip(1)
                .filter(part -> part.startsWith(component + " "))
                .map(part -> part.substring(component.length()).strip())
                .map(text ->
                        Character.toUpperCase(text.charAt(0)) + text.substring(1) + (text.endsWith(".") ? "" : "."))
                .findFirst()
                .orElse("");
    }

    private static String read(String file) {
        try {
            return Files.readString(MODULES.stream()
                    .map(module -> Corpus.projectRoot().resolve(module + "/src/main/java/" + file))
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("no source for " + file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
