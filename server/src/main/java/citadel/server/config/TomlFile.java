package citadel.server.config;

import citadel.engine.settings.SettingsSource;
import citadel.io.Bom;
import citadel.io.FileErrors;
import citadel.io.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A strict reader of one TOML file. It collects problems instead of stopping, so the user sees them all at once. */
public final class TomlFile implements SettingsSource {
    public static final int MAX_PROBLEMS = 50;

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_QUOTED_CHARS = 80;
    private static final Pattern SECRET_WORDS = Pattern.compile("(?i)secret|token|password|private|jwt|redis|postgres");

    /** @param key null if the problem concerns the whole file */
    private record Problem(@Nullable String key, int line, String text) {}

    private record Replacement(String source, Object value) {}

    private final String fileName;
    private final TomlTable root;
    private final Map<String, Key<?>> declared;
    private final Map<String, Replacement> replacements = new TreeMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private int unknownKeys;

    private TomlFile(String fileName, TomlTable root, Map<String, Key<?>> declared) {
        this.fileName = fileName;
        this.root = root;
        this.declared = declared;
    }

    public TomlFile(String fileName, TomlTable root) {
        this(fileName, root, new LinkedHashMap<>());
    }

    public static TomlFile empty() {
        return new TomlFile("defaults", Toml.parse(""));
    }

    public static TomlFile read(Path path) throws ConfigException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new ConfigException(path + ": above the limit of 1 MiB for a settings file");
            }
            return parse(
                    path.toString(),
                    StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(bytes))
                            .toString());
        } catch (CharacterCodingException e) {
            throw new ConfigException(path + ": not UTF-8 text, which TOML requires; save it as UTF-8");
        } catch (IOException e) {
            throw new ConfigException(path + ": cannot be read: " + FileErrors.reason(e));
        }
    }

    /** Fails at once on bad syntax, since what follows such an error cannot be trusted. */
    public static TomlFile parse(String fileName, String text) throws ConfigException {
        TomlParseResult parsed = Toml.parse(Bom.strip(text));
        TomlFile file = new TomlFile(fileName, parsed);
        // The parser quotes the text that it stumbles on, which can lie lines below the key that it belongs to.
        boolean mayHoldSecret = parsed.hasErrors() && SECRET_WORDS.matcher(text).find();
        for (TomlParseError error : parsed.errors()) {
            String cause = mayHoldSecret
                    ? " at column " + error.position().column() + " (not quoted, since the file may hold a secret);"
                            + " look for missing quotation marks, a backslash between double ones, or a repeated key"
                    : ": " + error.getMessage();
            if (cause.contains("escape sequence")) {
                cause += "; put a path that has backslashes in single quotes";
            }
            file.add(error.position(), "not valid TOML" + cause);
        }
        file.failOnProblems();
        return file;
    }

    /** Overrides the file's value of a key. The source is the flag, variable or call that messages should name. */
    void replace(String name, String source, Object value) {
        replacements.put(name, new Replacement(source, value));
    }

    /** This file, or if the condition is false a view that still declares keys but finds them all unset. */
    public TomlFile checkedIf(boolean condition) {
        return condition ? this : new TomlFile(fileName, Toml.parse(""), declared);
    }

    /** A value that breaks its rule is recorded as a problem. */
    @Override
    public <T> @Nullable T lookUp(Key<T> key) {
        declared.put(key.name(), key);
        Replacement replacement = replacements.get(key.name());
        Object raw = replacement != null ? replacement.value() : raw(key.name());
        if (raw == null) {
            return null;
        }
        String complaint = "must be " + key.rule().expected();
        try {
            T value = key.rule().convert().apply(raw instanceof TomlArray array ? array.toList() : asMap(raw));
            if (value != null) {
                return value;
            }
        } catch (InvalidPathException e) {
            complaint = FileErrors.UNSPELLABLE;
        }
        String subject = replacement != null ? replacement.source() : key.name();
        String shown = key.rule().secret() && !raw.equals("") ? "set" : describe(raw);
        TomlPosition position = replacement != null ? null : root.inputPositionOf(key.name());
        add(key.name(), position, subject + " is " + shown + ", but " + complaint);
        return null;
    }

    /** Turns a table, and those inside it, into maps, since the engine's rules do not know the parser's types. */
    private static Object asMap(Object raw) {
        if (!(raw instanceof TomlTable table)) {
            return raw;
        }
        Map<String, Object> entries = new LinkedHashMap<>();
        table.entrySet().forEach(entry -> entries.put(entry.getKey(), asMap(entry.getValue())));
        return entries;
    }

    /** The keys that have been asked for so far, in that order. */
    public Collection<Key<?>> declared() {
        return declared.values();
    }

    List<String> declaredIn(String table) {
        return declared.keySet().stream()
                .filter(name -> name.startsWith(table + "."))
                .toList();
    }

    /** Whether the file, a flag or a variable gives the key a value, valid or not. */
    boolean isSet(String name) {
        return replacements.containsKey(name) || has(name);
    }

    /** Adds a problem that starts with the name of a key. */
    public void complain(String name, String text) {
        report(name, name + " " + text);
    }

    /** The line of one element of a list. */
    public int lineOf(String list, int index) {
        return root.getArrayOrEmpty(list).inputPositionOf(index).line();
    }

    public boolean has(String name) {
        return raw(name) != null;
    }

    /** The names directly inside a table, dotted from the top of the file. */
    public List<String> children(String table) {
        return raw(table) instanceof TomlTable found
                ? found.keySet().stream()
                        .map(key -> table + "." + Toml.joinKeyPath(List.of(key)))
                        .toList()
                : List.of();
    }

    /** Reports every key and table that has not been declared, and is not among the others or inside one of them. */
    public void rejectUnknown(Collection<String> others) {
        Set<String> known = new HashSet<>(declared.keySet());
        known.addAll(others);
        for (String name : replacements.keySet()) {
            if (!known.contains(name)) {
                report("unknown key " + shorten(name) + "; did you mean " + Spelling.nearest(name, known) + "?");
            }
        }
        Set<String> tables = new HashSet<>();
        for (String name : known) {
            for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
                tables.add(name.substring(0, dot));
            }
        }
        rejectUnknown(root, "", known, tables);
    }

    private void rejectUnknown(TomlTable table, String prefix, Collection<String> known, Set<String> tables) {
        for (Map.Entry<String, Object> entry : table.entrySet()) {
            List<String> key = List.of(entry.getKey());
            String name = prefix + Toml.joinKeyPath(key);
            TomlPosition position = table.inputPositionOf(key);
            if (tables.contains(name)) {
                if (entry.getValue() instanceof TomlTable inner) {
                    rejectUnknown(inner, name + ".", known, tables);
                } else {
                    // Text in a table's place may be a secret that was meant for one of its keys.
                    String value = entry.getValue() instanceof String ? "text" : describe(entry.getValue());
                    add(position, name + " is " + value + ", but must be a table: [" + name + "]");
                }
            } else if (!known.contains(name) && unknownKeys++ <= MAX_PROBLEMS) {
                Set<String> candidates = new HashSet<>(known);
                candidates.addAll(tables);
                // A name that exists elsewhere is in the wrong table. Any other is best matched within its own.
                String last = name.substring(name.lastIndexOf('.') + 1);
                if (!prefix.isEmpty()
                        && candidates.stream().noneMatch(other -> other.equals(last) || other.endsWith("." + last))) {
                    candidates.removeIf(other -> !other.startsWith(prefix));
                }
                String kind = entry.getValue() instanceof TomlTable ? "table" : "key";
                String nearest = Spelling.nearest(name, candidates);
                add(position, "unknown " + kind + " " + shorten(name) + "; did you mean " + nearest + "?");
            }
        }
    }

    /** Adds a problem at the line of a key, or with no place if the file does not hold that key. */
    public void report(String name, String text) {
        add(name, has(name) ? root.inputPositionOf(name) : null, text);
    }

    /** Adds a problem that has no place in the file. */
    public void report(String text) {
        add(null, text);
    }

    /** The file, and the line of a key if it holds that key. */
    public String place(String name) {
        TomlPosition position = has(name) ? root.inputPositionOf(name) : null;
        return position == null ? fileName : fileName + ":" + position.line();
    }

    /** Drops the problems of keys that are not in use. An unknown key stays a problem, since it could be meant for any. */
    void keepProblemsOf(Predicate<String> inUse) {
        problems.removeIf(problem -> problem.key() != null && !inUse.test(problem.key()));
    }

    public void failOnProblems() throws ConfigException {
        if (!problems.isEmpty()) {
            throw new ConfigException(problems());
        }
    }

    public List<String> problems() {
        List<String> lines = new ArrayList<>(problems.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .limit(MAX_PROBLEMS)
                .map(Problem::text)
                .toList());
        if (problems.size() > MAX_PROBLEMS) {
            lines.add(fileName + ": has more problems than these " + MAX_PROBLEMS);
        }
        return lines;
    }

    private void add(@Nullable TomlPosition position, String text) {
        add(null, position, text);
    }

    private void add(@Nullable String key, @Nullable TomlPosition position, String text) {
        problems.add(
                position == null
                        ? new Problem(key, Integer.MAX_VALUE, text)
                        : new Problem(key, position.line(), fileName + ":" + position.line() + ": " + text));
    }

    private @Nullable Object raw(String name) {
        Object value = root;
        for (String part : Toml.parseDottedKey(name)) {
            value = value instanceof TomlTable table ? table.get(List.of(part)) : null;
        }
        return value;
    }

    private static String describe(Object raw) {
        if (raw instanceof String text) {
            return "\"" + shorten(text) + "\"";
        }
        if (raw instanceof TomlArray || raw instanceof List) {
            return "a list";
        }
        return raw instanceof TomlTable ? "a table" : raw.toString();
    }

    private static String shorten(String text) {
        return text.length() <= MAX_QUOTED_CHARS ? text : text.substring(0, MAX_QUOTED_CHARS) + "...";
    }
}
