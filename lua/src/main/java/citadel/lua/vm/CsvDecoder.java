package citadel.lua.vm;

import static citadel.lua.vm.Unboxed.INTEGER;

import citadel.api.PlainValue.Shape;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Reads CSV as a list of rows, each keyed by the names in the header. */
final class CsvDecoder {
    private static final CsvFactory FACTORY =
            CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,19}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern OTHER_SEPARATOR = Pattern.compile("[;\t|]");
    /** A generous guess at the heap that one cell turns into. */
    private static final int BYTES_PER_CELL = 64;

    private static final int CELLS_PER_CHECK = 4096;

    private final CsvParser csv;
    private final String invalid;
    private final String unfit;
    private final CallLimiter limiter;
    private long cells;
    private int line = 1;

    private CsvDecoder(CsvParser csv, String invalid, String unfit, CallLimiter limiter) {
        this.csv = csv;
        this.invalid = invalid;
        this.unfit = unfit;
        this.limiter = limiter;
    }

    /**
     * @param invalid how the error for malformed text begins
     * @param unfit how the error for a bad header begins
     */
    static LuaValue decode(String text, String invalid, String unfit, CallLimiter limiter) {
        try (CsvParser csv = FACTORY.createParser(text)) {
            return new CsvDecoder(csv, invalid, unfit, limiter).readRows();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Skips columns with no name and nothing in them, which spreadsheets leave behind. */
    private LuaValue readRows() throws IOException {
        List<LuaString> names = readHeader();
        int headerLine = line;
        int width = names.size();
        while (names.get(width - 1).length() == 0) {
            width--;
        }
        List<LuaValue> rows = new ArrayList<>();
        for (List<String> row = nextRow(); row != null; row = nextRow()) {
            if (row.size() < width || row.size() > names.size()) {
                throw error(
                        invalid,
                        "it has " + row.size() + " cells, but the header on line " + headerLine + " has "
                                + names.size());
            }
            Table table = new Table(0, width);
            for (int i = 0; i < row.size(); i++) {
                if (names.get(i).length() > 0) {
                    table.rawset(names.get(i), value(row.get(i)));
                } else if (!row.get(i).isEmpty()) {
                    throw error(
                            unfit,
                            "column " + (i + 1) + " has a value, but no name in the header on line " + headerLine);
                }
            }
            rows.add(table);
        }
        Table table = Table.ofItems(rows.toArray(LuaValue[]::new));
        table.shape = Shape.LIST;
        return table;
    }

    private List<LuaString> readHeader() throws IOException {
        List<String> names = nextRow();
        if (names == null) {
            throw error(unfit, "there is no header");
        }
        if (names.size() == 1 && OTHER_SEPARATOR.matcher(names.get(0)).find()) {
            throw error(invalid, "the cells are not separated by commas; save it with commas");
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw error(unfit, "two columns are named '" + name + "'");
            }
        }
        return names.stream().map(Lua::string).toList();
    }

    /** Skips rows with nothing in them, which spreadsheets leave behind. */
    private @Nullable List<String> nextRow() throws IOException {
        try {
            while (csv.nextToken() == JsonToken.START_ARRAY) {
                line = csv.currentLocation().getLineNr();
                List<String> row = new ArrayList<>();
                while (csv.nextToken() == JsonToken.VALUE_STRING) {
                    count();
                    row.add(trim(csv.getText()));
                }
                if (!row.stream().allMatch(String::isEmpty)) {
                    return row;
                }
            }
            return null;
        } catch (JsonProcessingException e) {
            throw error(
                    invalid,
                    "a quote is not closed, or text follows it; cells are separated by commas, and a quote inside quotes is doubled");
        }
    }

    private void count() {
        limiter.step(8);
        if (++cells % CELLS_PER_CHECK == 0) {
            // The rows made so far are not reachable from the state, so it has to be told of them.
            limiter.reserve(cells * BYTES_PER_CELL);
        }
    }

    /** Unlike {@link String#strip}, this also takes the no-break spaces that come with pasted cells. */
    private static String trim(String cell) {
        String spaced = cell.replace('\u00A0', ' ');
        return spaced.isBlank()
                ? ""
                : cell.substring(
                        cell.length() - spaced.stripLeading().length(),
                        spaced.stripTrailing().length());
    }

    private static LuaValue value(String cell) {
        // Spreadsheets save these in capitals, and the string "FALSE" would count as true.
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return LuaValue.valueOf(Boolean.parseBoolean(cell));
        }
        if (INTEGER.matcher(cell).matches() && new BigInteger(cell).bitLength() < Long.SIZE) {
            return Lua.integer(Long.parseLong(cell));
        }
        double number = DECIMAL.matcher(cell).matches() ? Double.parseDouble(cell) : Double.NaN;
        return Double.isFinite(number) ? Lua.number(number) : Lua.string(cell);
    }

    private ScriptError error(String beginning, String why) {
        return new ScriptError(beginning + "line " + line + ": " + why);
    }
}
