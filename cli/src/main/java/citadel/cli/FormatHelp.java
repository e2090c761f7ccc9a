package citadel.cli;

import citadel.cook.Formats;
import citadel.cook.format.LevelFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.ListResourceBundle;

/** The help texts that list level formats, built from the format registry. An option's text names an entry as {@code bundle:KEY}. */
final class FormatHelp extends ListResourceBundle {
    @Override
    protected Object[][] getContents() {
        List<Object[]> entries = new ArrayList<>();
        // The help would break a line after any dot.
        entries.add(new Object[] {"FORMATS", Formats.describe().replace(".", "")});
        for (LevelFormat.Option option : LevelFormat.Option.values()) {
            entries.add(new Object[] {option.name(), Formats.taking(option)});
        }
        return entries.toArray(Object[][]::new);
    }
}
