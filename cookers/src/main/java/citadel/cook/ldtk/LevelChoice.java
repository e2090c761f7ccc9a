package citadel.cook.ldtk;

import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.ldtk.LdtkProject.LdtkLevel;
import citadel.cook.select.LeftOut;
import citadel.cook.select.NameList;
import citadel.cook.select.SelectionMatcher;
import citadel.map.MapException;
import citadel.map.Note;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/** Chooses the levels of the map. A 2D map has one plane, so it cannot hold two worlds or two storeys. */
final class LevelChoice {
    private static final int MAX_LISTED_NAMES = 8;
    private static final Note NOT_CHOSEN = Note.info("levels that include or exclude leaves out");
    private static final Note OTHER_WORLD =
            Note.warning("levels of these other worlds; a map holds one, so choose with include under [cook]");
    private static final Note OTHER_DEPTH = Note.warning("levels above or below another level;"
            + " a map holds one of them, so choose with include or exclude under [cook]");

    private LevelChoice() {}

    /** At least one level, in the order of the project within each depth. */
    static List<LdtkLevel> choose(List<LdtkLevel> all, Selection selection, Notes notes) throws MapException {
        SelectionMatcher matcher = new SelectionMatcher(selection);
        LeftOut leftOut = new LeftOut(MAX_LISTED_NAMES);
        List<LdtkLevel> chosen = new ArrayList<>();
        for (LdtkLevel level : all) {
            if (!matcher.keeps(matcher.match(level.world()).or(matcher.match(level.name())))) {
                leftOut.add(level::name, NOT_CHOSEN);
            } else if (!chosen.isEmpty() && !level.world().equals(chosen.get(0).world())) {
                leftOut.add(level::world, OTHER_WORLD);
            } else {
                chosen.add(level);
            }
        }
        matcher.checkAllMatched("level or world");
        if (chosen.isEmpty()) {
            throw new MapException("include and exclude leave no level; change them");
        }
        List<LdtkLevel> kept = unstack(chosen, leftOut, notes);
        leftOut.report(notes);
        warnOfJoinedDepths(kept, notes);
        return kept;
    }

    /** Of levels that overlap at different depths, keeps the one that is nearest to depth 0, and then the lower. */
    private static List<LdtkLevel> unstack(List<LdtkLevel> levels, LeftOut leftOut, Notes notes) {
        List<LdtkLevel> byDepth = new ArrayList<>(levels);
        byDepth.sort(Comparator.comparingInt((LdtkLevel level) -> Math.abs(level.depth()))
                .thenComparingInt(LdtkLevel::depth));
        List<LdtkLevel> kept = new ArrayList<>();
        NameList overlapping = new NameList(MAX_LISTED_NAMES);
        for (LdtkLevel level : byDepth) {
            // Levels of other depths come first in the list, so the first overlap tells which kind it is.
            LdtkLevel other = kept.stream()
                    .filter(each -> overlap(each.box(), level.box()))
                    .findFirst()
                    .orElse(null);
            if (other != null && other.depth() != level.depth()) {
                leftOut.add(level::name, OTHER_DEPTH);
                continue;
            }
            kept.add(level);
            if (other != null) {
                overlapping.add(other.name());
                overlapping.add(level.name());
            }
        }
        if (overlapping.count() > 0) {
            notes.warn("levels overlap, and there a wall of either is solid: " + overlapping
                    + "; move them apart, or choose with include or exclude under [cook]");
        }
        return kept;
    }

    /** Paths cross between levels that touch, though in the game they are on different storeys. */
    private static void warnOfJoinedDepths(List<LdtkLevel> levels, Notes notes) {
        NameList joined = new NameList(MAX_LISTED_NAMES);
        for (LdtkLevel level : levels) {
            if (levels.stream()
                    .anyMatch(other ->
                            other.depth() != level.depth() && other.box().intersects(level.box()))) {
                joined.add(level.name());
            }
        }
        if (joined.count() > 0) {
            notes.warn("levels at different depths touch, so paths may cross between them: " + joined
                    + "; move them apart, or choose with include or exclude under [cook]");
        }
    }

    /** Levels that only touch are neighbours. */
    private static boolean overlap(Envelope a, Envelope b) {
        return a.getMinX() < b.getMaxX()
                && b.getMinX() < a.getMaxX()
                && a.getMinY() < b.getMaxY()
                && b.getMinY() < a.getMaxY();
    }
}
