package citadel.cook.obj;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.frame.FrameInference;
import citadel.cook.frame.FrameInference.Prior;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Wavefront OBJ, which states neither its up axis nor its unit. */
public final class ObjFormat extends LevelFormat {
    public ObjFormat() {
        super("OBJ", List.of("obj"), Option.UP, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        GameMap map = ObjReader.read(file, name, options.selection(), notes);
        return FrameInference.assume(map, Prior.MODELLING_TOOL, options, notes);
    }

    @Override
    public Kind kind() {
        return Kind.MODEL;
    }
}
