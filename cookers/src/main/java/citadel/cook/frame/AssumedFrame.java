package citadel.cook.frame;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.frame.FrameInference.Prior;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import java.util.ArrayList;
import java.util.List;

/** Gives a frame to a map whose file states none, and tells the user what was assumed. */
public final class AssumedFrame {
    private AssumedFrame() {}

    public static GameMap infer(GameMap map, Prior prior, CookOptions options, Notes notes) {
        UpAxis up = options.up();
        Double scale = options.unitsPerMeter();
        if (up != null && scale != null) {
            return map.withFrame(new Frame(up, scale));
        }
        Frame frame = FrameInference.infer(map.collision(), prior, up, scale);
        note(frame, up == null, options, notes);
        return map.withFrame(frame);
    }

    public static void note(Frame frame, boolean upAssumed, CookOptions options, Notes notes) {
        List<String> assumed = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        if (upAssumed) {
            assumed.add(frame.up() + " up");
            keys.add("up = \"" + (frame.up() == UpAxis.Y ? UpAxis.Z : UpAxis.Y).label() + "\"");
        }
        if (options.unitsPerMeter() == null) {
            boolean meters = frame.unitsPerMeter() == 1;
            assumed.add(meters ? "metres" : "centimetres");
            keys.add("units_per_meter = " + (meters ? 100 : 1));
        }
        if (!assumed.isEmpty()) {
            notes.info("assumed " + String.join(" and ", assumed) + " from the geometry; if that is wrong, put "
                    + String.join(" or ", keys) + " in the map's .toml file");
        }
    }
}
