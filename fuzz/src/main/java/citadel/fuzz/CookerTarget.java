package citadel.fuzz;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.cmap.CmapReader;
import citadel.map.cmap.CmapWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Cooks a level, with the files that it links to, under each of its format's extensions until one gives a map. */
record CookerTarget(List<String> extensions) implements Target {
    @Override
    public boolean accepts(byte[] input) throws IOException {
        byte[] expanded = Encodings.expand(input);
        for (String extension : extensions) {
            try (MemoryFolder folder = new MemoryFolder()) {
                if (cook(folder.unpack("level." + extension, expanded), CookOptions.NONE)
                        .isPresent()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Empty if the file is refused. A result is sound if it can be saved as a {@code .map} that opens again. */
    static Optional<GameMap> cook(Path file, CookOptions options) {
        Cooked cooked;
        byte[] saved;
        try {
            cooked = Cooker.cook(file, options);
            saved = CmapWriter.write(cooked.map());
        } catch (MapException refusal) {
            Refusals.requireClear(refusal);
            return Optional.empty();
        }
        if (cooked.lines().stream().anyMatch(note -> note.contains("\n") || note.contains("\r"))) {
            throw new Finding("a note is not one line: " + cooked.lines());
        }
        try {
            CmapReader.read(saved);
        } catch (MapException e) {
            throw new Finding("the cooked map does not open again", e);
        }
        return Optional.of(cooked.map());
    }
}
