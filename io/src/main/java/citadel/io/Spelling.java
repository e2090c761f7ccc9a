package citadel.io;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Finds the name that a user probably meant. */
public final class Spelling {
    /** Longer than any real key. It bounds the work for an absurd one. */
    private static final int MAX_COMPARED = 100;

    /** Any two words shorter than this are alike. */
    private static final int STEM = 3;

    private Spelling() {}

    /** The last part of a dotted name counts most, so a key in the wrong table is traced to the right one. */
    public static String nearest(String typed, Collection<String> names) {
        String whole =
                typed.substring(0, Math.min(typed.length(), MAX_COMPARED)).toLowerCase(Locale.ROOT);
        return names.stream()
                .min(Comparator.comparingInt(
                                (String name) -> distance(whole, name) + 3 * distance(lastPart(whole), lastPart(name)))
                        .thenComparing(Comparator.naturalOrder()))
                .orElseThrow();
    }

    /** The name that differs by a small typing mistake, or of which the text is an abbreviation, in any letter case. */
    public static Optional<String> nearMiss(String typed, Collection<String> names) {
        if (typed.length() < STEM || typed.length() > MAX_COMPARED) {
            return Optional.empty();
        }
        String word = typed.toLowerCase(Locale.ROOT);
        ToIntFunction<String> edits = name -> distance(word, name.toLowerCase(Locale.ROOT));
        return names.stream()
                .filter(name -> name.length() > STEM)
                .filter(name -> edits.applyAsInt(name) <= 2
                        || (name.regionMatches(true, 0, word, 0, STEM)
                                && edits.applyAsInt(name) == name.length() - word.length()))
                .min(Comparator.comparingInt(edits));
    }

    private static String lastPart(String dotted) {
        return dotted.substring(dotted.lastIndexOf('.') + 1);
    }

    /** The edit distance, where adding or dropping a letter costs 1 and so changing one costs 2. */
    private static int distance(String a, String b) {
        int[] common = new int[b.length() + 1];
        for (int i = 0; i < a.length(); i++) {
            int diagonal = 0;
            for (int j = 1; j <= b.length(); j++) {
                int above = common[j];
                common[j] = a.charAt(i) == b.charAt(j - 1) ? diagonal + 1 : Math.max(above, common[j - 1]);
                diagonal = above;
            }
        }
        return a.length() + b.length() - 2 * common[b.length()];
    }
}
