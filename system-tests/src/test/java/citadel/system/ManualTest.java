package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual as a whole: its index, its links, and its quotes from the example projects, which CI runs. */
class ManualTest {
    private static final Path ROOT = Corpus.projectRoot();
    private static final Pattern LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]*))?\\)");

    @Test
    void theIndexListsEveryPage() throws IOException {
        Path index = ROOT.resolve("docs/README.md");
        List<Path> listed = LINK.matcher(Files.readString(index))
                .results()
                .map(link -> index.resolveSibling(link.group(1)).normalize())
                .toList();

        assertThat(files("docs", ".md")).filteredOn(page -> !page.equals(index)).isSubsetOf(listed);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(files("docs", ".md"));
        pages.addAll(files("examples", ".md"));
        Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md").forEach(name -> pages.add(ROOT.resolve(name)));
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (var link : LINK.matcher(prose(page).replaceAll("`[^`\n]*`", ""))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(ROOT.relativize(page) + ": " + link.group());
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "testing"})
    void theGuideQuotesTheExampleGame(String page) throws IOException {
        StringBuilder project = new StringBuilder(Files.readString(ROOT.resolve("examples/java-game/pom.xml")));
        for (Path file : files("examples/java-game/src", ".java")) {
            project.append(Files.readString(file));
        }
        List<String> quotes = new ArrayList<>(Pages.examples(page, "java"));
        quotes.addAll(Pages.examples(page, "xml"));
        // The one-line start is run with the embedding page.
        quotes.removeIf(quote -> quote.contains("room -> new Arena(room)"));

        assertThat(quotes)
                .isNotEmpty()
                .allSatisfy(quote ->
                        assertThat(project.toString().replaceAll("\\s", "")).contains(quote.replaceAll("\\s", "")));
    }

    private static List<String> anchors(Path page) throws IOException {
        return Pattern.compile("^#+ (.*)", Pattern.MULTILINE)
                .matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\d _-]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(file ->
                            file.toString().endsWith(ending) && !file.toString().contains("/target/"))
                    .collect(Collectors.toList());
        }
    }
}
