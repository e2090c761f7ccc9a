package citadel.console.reference;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Generated;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Keeps the fixed limits in the manual equal to the constants in the code. The page names the constant in a comment after
 * the number. Most of them are private, so they are read from the source files.
 */
class LimitsReferenceTest {
    private static final String PAGE = "docs/reference/limits.md";
    private static final Pattern LIMIT =
            Pattern.compile("\\d[\\d,]*( KiB| MiB| GiB| million|)(<!--(\\w+)\\.(\\w+)-->)");
    private static final Map<String, Long> UNITS =
            Map.of("", 1L, " KiB", 1L << 10, " MiB", 1L << 20, " GiB", 1L << 30, " million", 1_000_000L);

    @Test
    void everyNamedLimitIsThatOfTheCode() throws IOException {
        List<Path> sources = mainSources();
        String page = Files.readString(Corpus.projectRoot().resolve(PAGE));

        assertThat(LIMIT.matcher(page).results())
                .hasSize(page.split("<!--\\w", -1).length - 1)
                .isNotEmpty();
        Generated.check(PAGE, LIMIT.matcher(page).replaceAll(limit -> {
            long value = constant(sources, limit.group(3), limit.group(4));
            String unit = value % UNITS.get(limit.group(1)) == 0 ? limit.group(1) : "";
            return String.format(Locale.ROOT, "%,d", value / UNITS.get(unit)) + unit + limit.group(2);
        }));
    }

    /** The constant must be a whole number, or a product or a shift of two. */
    private static long constant(List<Path> sources, String type, String name) {
        Pattern declaration =
                Pattern.compile("\\b" + name + " = (0x\\p{XDigit}+|[\\d_]+)L?(?: (<<|\\*) ([\\d_]+)L?)?;");
        MatchResult found = sources.stream()
                .filter(file -> file.endsWith(type + ".java"))
                .flatMap(file -> declaration.matcher(read(file)).results())
                .findFirst()
                .orElseThrow(() -> new AssertionError(PAGE + " names " + type + "." + name
                        + ", which is not a plain number in the code; if it was renamed, rename it there too"));
        long left = Long.decode(found.group(1).replace("_", ""));
        if (found.group(2) == null) {
            return left;
        }
        long right = Long.parseLong(found.group(3).replace("_", ""));
        return found.group(2).equals("*") ? left * right : left << right;
    }

    private static List<Path> mainSources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : List.of(
                "map-format",
                "cookers",
                "spatial",
                "engine",
                "lua",
                "server",
                "testkit",
                "cluster",
                "console",
                "cli")) {
            try (Stream<Path> files = Files.walk(Corpus.projectRoot().resolve(module + "/src/main/java"))) {
                files.forEach(sources::add);
            }
        }
        return sources;
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
