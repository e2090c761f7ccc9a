package citadel.cook.cmap;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.frame.AssumedFrame;
import citadel.cook.frame.FrameInference.Prior;
import citadel.io.Messages;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.MapException;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A {@code .map}. It takes every option, since it shares its settings file with the source that they are meant for. */
public final class CookedFormat extends LevelFormat {
    public CookedFormat() {
        super("Citadel", List.of("map"), Option.values());
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        GameMap map = MapFileReader.read(file);
        if (map.frame() != null) {
            return map;
        }
        GameMap flat =
                options.up() == UpAxis.Z ? null : TiledExport.restore(map).orElse(null);
        if (flat == null) {
            return AssumedFrame.infer(map, Prior.ENGINE_EXPORT, options, notes);
        }
        Grid grid = Objects.requireNonNull(flat.grid());
        notes.info("read as a 2D map from the Rust Citadel's Tiled cooker, with tiles of "
                + Messages.number(grid.cellWidth()) + " by " + Messages.number(grid.cellDepth())
                + " units and a floor from the origin to past its walls; use the .tmx itself for the exact floor");
        AssumedFrame.note(flat.requireFrame(), false, options, notes);
        return flat;
    }
}
