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

/** Cooks a level, with the files that it links to. */
record CookerTarget(List<String> extensions) implements Target {
    CookerTarget(String... extensions) {
        this(List.of(extensions));
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        try (MemoryFolder folder = new MemoryFolder()) {
            return cook(folder.unpack("level." + extensions.get(0), Encodings.expand(input)), CookOptions.NONE)
                    .isPresent();
        }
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
