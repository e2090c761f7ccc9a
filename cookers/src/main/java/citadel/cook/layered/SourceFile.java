package citadel.cook.layered;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A C or assembly file of a game, in which names are looked up. Conditions and macros are not evaluated. */
final class SourceFile {
    private static final int MAX_WORDS = 32;
    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("(\"[^\"\n]*+\")|/\\*(?s:.*?)(?:\\*/|\\z)|(?://|@).*+");
    private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_]\\w*+");
    private static final Pattern INCLUDED = Pattern.compile("(?i)\\bincbin\\w*+[\\s(]*+\"([^\"\n]++)\"");
    private static final Pattern NEXT_LABEL = Pattern.compile("(?m)^[ \\t]*+\\w++:|\\z");

    private final String text;

    SourceFile(String text) {
        this.text = STRING_OR_COMMENT.matcher(text).replaceAll("$1 ");
    }

    /** The text that {@code #define} gives a name, without brackets and blanks. Null if it has none. */
    @Nullable
    String define(String name) {
        Matcher define = Pattern.compile("#[ \\t]*+define[ \\t]++" + Pattern.quote(name) + "[ \\t]++(.*+)")
                .matcher(text);
        return define.find() ? define.group(1).replaceAll("[()\\s]", "") : null;
    }

    /** The number that a {@code #define} or an enum gives a name. Null if there is none, or it takes arithmetic. */
    @Nullable
    Long constant(String name) {
        String defined = define(name);
        Matcher member =
                Pattern.compile("\\b" + Pattern.quote(name) + "\\b[^,}]*+").matcher(text);
        if (defined != null || !member.find()) {
            return defined == null ? null : LayeredJson.wholeNumber(defined);
        }
        // Count the members since the last one that was given a number, or else since the first.
        String members = text.substring(text.lastIndexOf('{', member.start()) + 1, member.end());
        int equals = members.lastIndexOf('=');
        String since = members.substring(equals + 1);
        Long start = equals < 0 ? Long.valueOf(0) : LayeredJson.wholeNumber(since.split(",", 2)[0]);
        return start == null
                ? null
                : start + since.chars().filter(c -> c == ',').count();
    }

    /** A symbol's initializer in C, or what follows its label in assembly. Empty if the file does not define it. */
    String definition(String symbol) {
        // Most names are absent, and this search is far quicker than a pattern.
        if (!text.contains(symbol)) {
            return "";
        }
        String name = "(?<!\\w)" + Pattern.quote(symbol);
        Matcher inC =
                Pattern.compile(name + "\\s*+(?:\\[\\w*+]\\s*+)?=([^;]*+)").matcher(text);
        if (inC.find()) {
            return inC.group(1);
        }
        // Several labels in a row name the same data.
        Matcher label = Pattern.compile(name + ":++(?:\\s*+\\w++:++)*+").matcher(text);
        Matcher next = NEXT_LABEL.matcher(text);
        return label.find() && next.find(label.end()) ? text.substring(label.end(), next.start()) : "";
    }

    /** The path of the file that a symbol includes as its data, or null. */
    @Nullable
    String includedFile(String symbol) {
        Matcher included = INCLUDED.matcher(definition(symbol));
        return included.find() ? included.group(1) : null;
    }

    /** The first names in a definition. */
    static List<String> words(String definition) {
        return WORD.matcher(definition)
                .results()
                .limit(MAX_WORDS)
                .map(MatchResult::group)
                .toList();
    }
}
