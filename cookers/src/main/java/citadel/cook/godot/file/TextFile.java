package citadel.cook.godot.file;

import citadel.cook.godot.file.Document.ParseLimits;
import citadel.cook.godot.file.Document.VersionCheck;
import citadel.cook.godot.file.Variants.Reference;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import com.fasterxml.jackson.core.io.NumberInput;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses a text file into the sections of a document, with values as {@link Variants} describes them. */
final class TextFile {
    private static final int FIRST_FORMAT = 3;
    private static final int LAST_FORMAT = 4;

    private final Document file;
    private final TextScanner scanner;

    /** The property or field that is being read. */
    private String key = "";

    private TextFile(Document file, byte[] bytes) {
        this.file = file;
        this.scanner = new TextScanner(file, bytes);
    }

    /** Reads a {@code .tscn} or a {@code .tres}. */
    static void readResource(Document file, byte[] bytes, VersionCheck versions) throws MapException {
        new TextFile(file, bytes).resource(versions);
    }

    /** Reads {@code project.godot} or an {@code .import} file. The properties before any heading have an empty tag. */
    static void readSettings(Document file, byte[] bytes) throws MapException {
        TextFile text = new TextFile(file, bytes);
        text.properties(file.add("", 1));
        while (text.scanner.take('[')) {
            text.properties(file.add(text.scanner.upTo(']', "a heading"), text.scanner.line()));
        }
    }

    private void resource(VersionCheck versions) throws MapException {
        String tag = scanner.take('[') ? scanner.word() : "";
        if (!tag.equals("gd_scene") && !tag.equals("gd_resource")) {
            throw scanner.damaged(
                    "the file is not binary, and does not start with [gd_scene] or [gd_resource] in UTF-8");
        }
        FileSection header = header(tag);
        Value given = header.fields().get("format");
        int format = given == null ? FIRST_FORMAT : given.integer(0, Integer.MAX_VALUE);
        if (format < FIRST_FORMAT) {
            versions.checkOld(header, "format=" + format);
        } else if (format > LAST_FORMAT) {
            throw header.error("format=" + format + " is newer than the formats 3 and 4 that are read; "
                    + ProjectLoader.USE_PLUGIN);
        }
        properties(header);
        while (scanner.take('[')) {
            FileSection section = header(scanner.word());
            Value id = section.fields().get("id");
            if (id != null) {
                file.register(section, id(id.content()));
            }
            properties(section);
        }
    }

    private FileSection header(String tag) throws MapException {
        FileSection section = file.add(tag, scanner.line());
        while (!scanner.take(']')) {
            String key = scanner.word();
            scanner.expect(key.isEmpty() ? ']' : '=');
            section.putField(key, read(key));
        }
        return section;
    }

    private void properties(FileSection section) throws MapException {
        while (scanner.peek() != '[' && scanner.peek() != TextScanner.END) {
            int line = scanner.line();
            String key = scanner.key();
            section.putProperty(key, read(key), line);
        }
    }

    private @Nullable Object read(String name) throws MapException {
        key = name;
        return value(0);
    }

    private @Nullable Object value(int depth) throws MapException {
        ParseLimits.checkNesting(depth, scanner);
        if (scanner.atString()) {
            return scanner.string();
        }
        if (scanner.take('[')) {
            return list(']', depth);
        }
        if (scanner.take('{')) {
            return dictionary('}', depth);
        }
        String word = scanner.word();
        return switch (word) {
            case "" -> throw scanner.damaged(Messages.quote(key) + " has no value");
            case "true", "false" -> Boolean.valueOf(word);
            case "null", "nil" -> null;
            case "inf", "inf_neg", "nan" -> number(word);
            default -> {
                if (word.startsWith("#")) {
                    yield Variants.tagged(word, "Color");
                }
                yield Character.isLetter(word.charAt(0)) ? constructed(word, depth) : number(word);
            }
        };
    }

    /** What is written as {@code type(...)}. */
    private @Nullable Object constructed(String type, int depth) throws MapException {
        int line = scanner.line();
        // The element types of Array[int]([1]) and Dictionary[int, ExtResource("1")]({}) say nothing of the content.
        if ((type.equals("Array") || type.equals("Dictionary")) && scanner.take('[')) {
            do {
                scanner.word();
                if (scanner.take('(')) {
                    list(')', depth);
                }
            } while (scanner.take(','));
            scanner.close(']', line);
        }
        if (!scanner.take('(')) {
            throw file.error(line, Messages.quote(type) + " is not a value; " + Document.REPAIR);
        }
        NumericType numeric = NumericType.named(type);
        if (numeric != null) {
            Object numbers = numbers(numeric);
            scanner.close(')', line);
            return Variants.tagged(numbers, numeric.name());
        }
        if (type.equals("Object")) {
            scanner.word();
            scanner.take(',');
            return Variants.tagged(dictionary(')', depth), type);
        }
        List<@Nullable Object> arguments = list(')', depth);
        Object first = arguments.isEmpty() ? null : arguments.get(0);
        return switch (type) {
            case "Array", "Dictionary" -> first;
            case "NodePath" -> Variants.tagged(first instanceof String path ? path : "", type);
            case "SubResource", "ExtResource" -> Reference.to(file, type.startsWith("Ext"), id(first));
            case "Resource" -> external(arguments);
            case "PoolStringArray", "StringArray" -> Variants.tagged(arguments, "PackedStringArray");
            default -> Variants.tagged(arguments, type);
        };
    }

    /** An {@code .import} file writes a resource's path in place, after its uid if it has one. */
    private Object external(List<@Nullable Object> arguments) throws MapException {
        String path = arguments.isEmpty() ? "" : id(arguments.get(arguments.size() - 1));
        return file.addExternal(path, arguments.size() > 1 ? id(arguments.get(0)) : "", scanner.line());
    }

    /** Ids are strings, but Godot still reads the bare numbers that it once wrote. */
    private static String id(@Nullable Object id) {
        return id instanceof String || id instanceof Number ? id.toString() : "";
    }

    private List<@Nullable Object> list(char closer, int depth) throws MapException {
        int line = scanner.line();
        List<@Nullable Object> items = new ArrayList<>();
        while (hasItem(closer, items.isEmpty())) {
            items.add(value(depth + 1));
        }
        scanner.close(closer, line);
        return items;
    }

    private Map<String, @Nullable Object> dictionary(char closer, int depth) throws MapException {
        int line = scanner.line();
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        while (hasItem(closer, members.isEmpty())) {
            String name = Variants.key(value(depth + 1), members);
            scanner.expect(':');
            members.put(name, value(depth + 1));
        }
        scanner.close(closer, line);
        return members;
    }

    /** A comma may follow the last item. */
    private boolean hasItem(char closer, boolean isFirst) throws MapException {
        boolean hasItem =
                (isFirst || scanner.take(',')) && scanner.peek() != closer && scanner.peek() != TextScanner.END;
        file.limits().items.spend(hasItem ? 1 : 0, scanner);
        return hasItem;
    }

    private Object numbers(NumericType type) throws MapException {
        if (type.element() == NumericType.Element.BYTE && scanner.peek() == '"') {
            try {
                return Base64.getDecoder().decode(scanner.string());
            } catch (IllegalArgumentException e) {
                throw scanner.damaged(Messages.quote(key) + " holds bytes that are not valid Base64");
            }
        }
        int count = scanner.countWords();
        Object array = switch (type.element()) {
            case BYTE -> new byte[count];
            case INT -> new int[count];
            case LONG -> new long[count];
            case FLOAT, DOUBLE, REAL -> new float[count];
        };
        for (int i = 0; i < count; i++) {
            Number number = number(scanner.word());
            scanner.take(',');
            switch (type.element()) {
                case BYTE -> ((byte[]) array)[i] = number.byteValue();
                case INT -> ((int[]) array)[i] = number.intValue();
                case LONG -> ((long[]) array)[i] = number.longValue();
                case FLOAT, DOUBLE, REAL -> ((float[]) array)[i] = number.floatValue();
            }
        }
        return array;
    }

    private Number number(String word) throws MapException {
        try {
            if (isWhole(word)) {
                return Long.valueOf(word);
            }
            // Java would also take a name such as NaN, a suffix such as f, and hexadecimal.
            char last = word.charAt(word.length() - 1);
            if ((Character.isDigit(last) || last == '.') && word.indexOf('x') < 0 && word.indexOf('X') < 0) {
                return NumberInput.parseDouble(word, true);
            }
        } catch (NumberFormatException e) {
            throw notANumber(word);
        }
        return switch (word) {
            case "nan" -> Double.NaN;
            case "inf" -> Double.POSITIVE_INFINITY;
            case "-inf", "inf_neg" -> Double.NEGATIVE_INFINITY;
            default -> throw notANumber(word);
        };
    }

    /** Whether it is an integer that a long is sure to hold. */
    private static boolean isWhole(String word) {
        int start = word.startsWith("-") ? 1 : 0;
        for (int i = start; i < word.length(); i++) {
            if (!Character.isDigit(word.charAt(i))) {
                return false;
            }
        }
        return word.length() - start <= 18;
    }

    private MapException notANumber(String word) {
        return scanner.damaged(Messages.quote(key) + " holds " + Messages.quote(word) + " where a number should be");
    }
}
