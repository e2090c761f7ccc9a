package citadel.cook.godot;

import citadel.cook.format.Notes;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;

/** A scene was read to its end, and nothing in it is solid. */
final class NoCollisionException extends MapException {
    private static final long serialVersionUID = 1;

    NoCollisionException(String remedy, LeftOut leftOut) {
        super("nothing to export: the scene has no static collision; " + remedy + summary(leftOut));
    }

    /** Each note with only the first of its nodes, which may be hundreds. */
    private static String summary(LeftOut leftOut) {
        StringBuilder text = new StringBuilder();
        Notes brief = note -> text.append("; ").append(note.text().replaceFirst("\", \".*", "\" and more"));
        leftOut.report(brief);
        return text.toString();
    }
}
