package citadel.lua;

import citadel.api.query.Query;
import citadel.api.query.Query.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Lua API as the comments beside its bindings declare it. docs/reference/editor.md describes those comments. */
final class LuaDeclarations {
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*lua(-topic|-queries)?(?=\\s)([^\\n*]*)(.*?)\\*/");
    private static final Pattern TYPE_NAME = Pattern.compile("@(?:class|alias) (?:\\(exact\\) )?([\\w.]+)");
    private static final List<String> FILE_ORDER = List.of("hooks", "citadel", "maps", "actors", "players");
    /** Scripts may name these classes in their own annotations, so they keep their short names. */
    private static final Map<Query, String> SHORT_NAMES = Map.of(
            Query.FIND_PATH, "Path",
            Query.REACHABLE, "Reach",
            Query.NEAREST_POINT, "Nearest",
            Query.RANDOM_POINT, "Random",
            Query.CAN_STEP, "Step");

    /** @param file the annotations' file, without its extension */
    record Topic(String file, String page, String title) {}

    enum Kind {
        CALL,
        TABLE,
        TYPE
    }

    /** A parameter, a field or a result. */
    record Tag(String name, String type, String text) {}

    /** @param lines LuaLS annotations without their dashes */
    record Entry(Topic topic, Kind kind, String name, List<String> lines) {
        String description() {
            return lines.stream().filter(line -> !line.startsWith("@")).collect(Collectors.joining(" "));
        }

        /** What follows the tag on each line that has it. */
        List<String> after(String tag) {
            return lines.stream()
                    .filter(line -> line.startsWith(tag + " "))
                    .map(line -> line.substring(tag.length() + 1))
                    .toList();
        }

        /** For {@code @param} and {@code @field}, whose name comes first. */
        List<Tag> named(String tag) {
            return after(tag).stream()
                    .map(line -> {
                        String[] words = line.split(" ", 2);
                        int end = endOfType(words[1]);
                        return new Tag(
                                words[0],
                                words[1].substring(0, end),
                                words[1].substring(end).strip());
                    })
                    .toList();
        }

        List<Tag> results() {
            return after("@return").stream()
                    .map(line -> {
                        int end = endOfType(line);
                        String[] words = (line.substring(end).strip() + " ").split(" ", 2);
                        return new Tag(words[0], line.substring(0, end), words[1].strip());
                    })
                    .toList();
        }
    }

    final List<Entry> entries = new ArrayList<>();

    /** Reads the comments of Java source files, given by name. */
    LuaDeclarations(Map<String, String> sources) {
        new TreeMap<>(sources).forEach(this::read);
        entries.sort(Comparator.comparing(entry -> FILE_ORDER.indexOf(entry.topic.file) & Integer.MAX_VALUE));
        Set<String> names = new HashSet<>();
        for (Entry entry : entries) {
            if (!names.add(entry.name)) {
                throw new AssertionError(entry.name + " is documented twice");
            }
        }
    }

    static LuaDeclarations under(Path folder) throws IOException {
        Map<String, String> sources = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                sources.put(folder.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        return new LuaDeclarations(sources);
    }

    /** The paths under {@code citadel} of the calls, tables and fields. */
    List<String> members() {
        return entries.stream()
                .filter(entry -> entry.kind != Kind.TYPE)
                .flatMap(entry -> switch (entry.name) {
                    case "citadel" -> entry.named("@field").stream().map(Tag::name);
                    case "db" ->
                        Stream.concat(
                                Stream.of("db"), entry.named("@field").stream().map(field -> "db." + field.name()));
                    default -> Stream.of(entry.name);
                })
                .toList();
    }

    /** A type ends at the first space that is outside brackets and does not follow a function's colon. */
    private static int endOfType(String text) {
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth += "(<{".indexOf(c) >= 0 ? 1 : ")>}".indexOf(c) >= 0 ? -1 : 0;
            if (c == ' ' && depth == 0 && text.charAt(i - 1) != ':') {
                return i;
            }
        }
        return text.length();
    }

    private void read(String file, String source) {
        Topic topic = null;
        Matcher comment = COMMENT.matcher(source);
        while (comment.find()) {
            String head = comment.group(2).strip();
            String body = comment.group(3).replaceAll("(?m)^ *\\* ?", "").strip();
            if ("-topic".equals(comment.group(1))) {
                String[] words = head.split(" ", 3);
                topic = new Topic(words[0], words[1], words[2]);
            } else if (topic == null) {
                throw new AssertionError(file + " needs a lua-topic comment before its first lua comment");
            } else if (comment.group(1) != null) {
                for (Query query : Query.values()) {
                    add(topic, query);
                }
            } else if (head.isEmpty()) {
                for (String block : body.split("\n\n", -1)) {
                    addType(topic, block.lines().toList());
                }
            } else {
                Kind kind = head.endsWith(" {}") ? Kind.TABLE : Kind.CALL;
                entries.add(new Entry(
                        topic, kind, head.replace(" {}", ""), body.lines().toList()));
            }
        }
    }

    private void addType(Topic topic, List<String> lines) {
        Matcher name = TYPE_NAME.matcher(String.join("\n", lines));
        if (!name.find()) {
            throw new AssertionError("a lua comment with no name must declare a class or an alias: " + lines);
        }
        entries.add(new Entry(topic, Kind.TYPE, name.group(1), lines));
    }

    private void add(Topic topic, Query query) {
        String stem = SHORT_NAMES.getOrDefault(
                query,
                Pattern.compile("(?:^|_)(.)")
                        .matcher(query.label())
                        .replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT)));
        List<Tag> parameters = new ArrayList<>(
                query.parameters().stream().map(LuaDeclarations::tag).toList());
        if (!query.options().isEmpty()) {
            String options = "citadel." + stem + "Options";
            addType(
                    topic,
                    Stream.concat(
                                    Stream.of("@class (exact) " + options),
                                    query.options().stream().map(option -> line("@field", tag(option))))
                            .toList());
            parameters.add(new Tag("options?", options, ""));
        }
        String reasons = Stream.concat(Stream.of("unknown_map"), query.reasons().stream())
                .collect(Collectors.joining("\"|\"", "\"", "\""));
        if (query.reasons().size() > 2) {
            addType(topic, List.of("@alias citadel.No" + stem + " " + reasons));
            reasons = "citadel.No" + stem;
        }
        List<Tag> results = results(query, reasons);

        List<String> lines = new ArrayList<>(List.of(query.description()));
        parameters.forEach(parameter -> lines.add(line("@param", parameter)));
        results.forEach(result -> lines.add(String.join(" ", "@return", result.type, result.name, result.text)
                .strip()));
        lines.add("@overload fun(map: string"
                + parameters.stream()
                        .map(tag -> ", " + tag.name + ": " + tag.type)
                        .collect(Collectors.joining())
                + "): " + results.stream().map(Tag::type).collect(Collectors.joining(", ")));
        entries.add(new Entry(topic, Kind.CALL, query.label(), lines));
    }

    private static List<Tag> results(Query query, String reasons) {
        String name = query.resultName();
        Tag reason = new Tag("reason", reasons + (reasons.contains("|") ? "|nil" : "?"), "");
        return switch (query.result()) {
            case PATH ->
                List.of(
                        new Tag(name, "citadel.Point[]?", ""),
                        reason,
                        new Tag(
                                "jumps",
                                "integer[]?",
                                "The indices of the points that are reached by a link or over a ledge."));
            case POINT -> List.of(new Tag(name, "citadel.Point?", ""), reason);
            case HIT -> List.of(new Tag(name, "citadel.Hit?", ""), reason);
            case BOOLEAN -> List.of(new Tag(name, "boolean", ""), reason);
            case CELL -> List.of(new Tag(name, "citadel.Cell?", ""), reason);
            case STEP ->
                List.of(new Tag(name, "boolean", ""), new Tag("point_or_reason", "citadel.Point|" + reasons, ""));
            case MARKERS -> List.of(new Tag(name, "citadel.Marker[]?", ""), reason);
        };
    }

    private static Tag tag(Parameter parameter) {
        String type = switch (parameter.kind()) {
            case VECTOR -> "citadel.Vector";
            case LENGTH -> "number";
            case INTEGER -> "integer";
            case DIRECTION -> "citadel.Direction";
            case FLAG -> "boolean";
            case TEXT -> "string";
            case COSTS -> "citadel.Costs";
        };
        return new Tag(parameter.name() + (parameter.required() ? "" : "?"), type, parameter.description());
    }

    private static String line(String tag, Tag parts) {
        return String.join(" ", tag, parts.name, parts.type, parts.text).strip();
    }
}
