package citadel.cook.select;

import citadel.cook.format.Selection;
import citadel.io.Messages;
import citadel.map.MapException;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Applies a selection to the names in one file, and remembers which patterns matched. Not thread-safe. */
public final class SelectionMatcher {
    private static final int MAX_LISTED_NAMES = 40;

    /** Whether an include pattern matched, and whether an exclude pattern did. */
    public record Match(boolean included, boolean excluded) {
        public static final Match NONE = new Match(false, false);

        public Match or(Match other) {
            return new Match(included || other.included, excluded || other.excluded);
        }
    }

    private record Glob(String option, String text, Pattern pattern) {}

    private final List<Glob> include;
    private final List<Glob> exclude;
    private final Set<Glob> matched = new HashSet<>();
    private final NameList seen = new NameList(MAX_LISTED_NAMES);

    public SelectionMatcher(Selection selection) {
        include = compile("include", selection.include());
        exclude = compile("exclude", selection.exclude());
    }

    public Match match(String name) {
        if (name.isEmpty()) {
            return Match.NONE;
        }
        seen.add(name);
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        return new Match(matchesAny(include, composed), matchesAny(exclude, composed));
    }

    public boolean keeps(Match match) {
        return !match.excluded() && (match.included() || include.isEmpty());
    }

    /** Refuses a pattern that matched no name, since a typing mistake would silently change the level. */
    public void checkAllMatched(String kind) throws MapException {
        for (List<Glob> globs : List.of(include, exclude)) {
            for (Glob glob : globs) {
                if (!matched.contains(glob)) {
                    throw new MapException("the " + glob.option() + " pattern " + Messages.quote(glob.text())
                            + " matches no " + kind
                            + (seen.count() == 0
                                    ? ", as the file names none; remove it"
                                    : "; correct or remove it. The names are " + seen));
                }
            }
        }
    }

    private boolean matchesAny(List<Glob> globs, String name) {
        boolean any = false;
        for (Glob glob : globs) {
            if (glob.pattern().matcher(name).matches()) {
                matched.add(glob);
                any = true;
            }
        }
        return any;
    }

    private static List<Glob> compile(String option, List<String> patterns) {
        return patterns.stream()
                .map(text -> new Glob(option, text, toRegex(text)))
                .toList();
    }

    /** Each piece between two stars is an atomic group, so that many stars cannot cause exponential backtracking. */
    private static Pattern toRegex(String glob) {
        String[] pieces = Normalizer.normalize(glob, Normalizer.Form.NFC).split("\\*", -1);
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < pieces.length; i++) {
            String piece = Pattern.quote(pieces[i]).replace("?", "\\E.\\Q");
            regex.append(i == 0 ? piece : i == pieces.length - 1 ? ".*" + piece : "(?>.*?" + piece + ")");
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }
}
