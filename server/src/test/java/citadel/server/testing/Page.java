package citadel.server.testing;

import citadel.fixtures.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual. */
public record Page(String text) {
    public static Page read(String name) throws IOException {
        return new Page(Files.readString(Corpus.page(name)));
    }

    public List<String> examples(String language) {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
