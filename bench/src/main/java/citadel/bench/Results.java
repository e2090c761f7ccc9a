package citadel.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The figures of one run, printed as they come and written as one flat JSON object. */
final class Results {
    private final Map<String, Double> figures;
    private final String prefix;

    Results() {
        this(new LinkedHashMap<>(), "");
    }

    private Results(Map<String, Double> figures, String prefix) {
        this.figures = figures;
        this.prefix = prefix;
    }

    /** A view whose keys start with the name of a level other than the town. */
    Results forLevel(String name) {
        return new Results(figures, name.toLowerCase(Locale.ROOT).replace('-', '_') + "_");
    }

    void put(String key, double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(4));
        figures.put(prefix + key, rounded.doubleValue());
        System.out.printf(
                Locale.ROOT,
                "%-48s %s%n",
                prefix + key,
                rounded.stripTrailingZeros().toPlainString());
    }

    /** NaN if it was not measured. */
    double get(String key) {
        return figures.getOrDefault(prefix + key, Double.NaN);
    }

    void write(Path file) throws IOException {
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(file.toFile(), figures);
    }
}
