package citadel.cook.frame;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.frame.FrameInference.Prior;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between Y and Z up, and between metres and centimetres. Each of the four frames gets a log-odds score from
 * three terms: how common it is for the format, how much the mesh looks like a level with that axis up, and how well
 * its lengths suit a person. The axis and the unit are scored together. A shaft and a corridor have the same shape, for
 * example, but the unit suggests the exporter and therefore the axis.
 */
public final class FrameInference {
    /** How usual each frame is in a format, as a log of odds. */
    public enum Prior {
        /** Unity and Godot write Y-up metres, and Unreal Z-up centimetres. The others are made by hand. */
        ENGINE_EXPORT(0, -2.5, -3, 0),
        /** Y-up metres are the custom, but each modelling tool has its own default. */
        MODELLING_TOOL(0, -2, -3, -3);

        private final double yMeters;
        private final double yCentimeters;
        private final double zMeters;
        private final double zCentimeters;

        Prior(double yMeters, double yCentimeters, double zMeters, double zCentimeters) {
            this.yMeters = yMeters;
            this.yCentimeters = yCentimeters;
            this.zMeters = zMeters;
            this.zCentimeters = zCentimeters;
        }

        private double of(Frame frame) {
            boolean meters = frame.unitsPerMeter() < 10;
            if (frame.up() == UpAxis.Y) {
                return meters ? yMeters : yCentimeters;
            }
            return meters ? zMeters : zCentimeters;
        }
    }

    private static final int X = 0;

    private FrameInference() {}

    /** Keeps whichever of {@code up} and {@code unitsPerMeter} is given, and infers the rest. */
    public static Frame infer(TriangleMesh mesh, Prior prior, @Nullable UpAxis up, @Nullable Double unitsPerMeter) {
        MeshStatistics statistics = new MeshStatistics(mesh);
        Frame best = Frame.Y_UP_METERS;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (UpAxis axis : up == null ? UpAxis.values() : new UpAxis[] {up}) {
            for (double scale : unitsPerMeter == null ? new double[] {1, 100} : new double[] {unitsPerMeter}) {
                Frame frame = new Frame(axis, scale);
                int index = axis == UpAxis.Y ? 1 : 2;
                double score = prior.of(frame)
                        + (statistics.isEmpty()
                                ? 0
                                : uprightness(statistics, index) - sizePenalty(statistics, index, scale));
                if (score > bestScore) {
                    best = frame;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    /**
     * The evidence that this axis is up. X is horizontal in every frame, so it shows what a horizontal axis looks like.
     */
    private static double uprightness(MeshStatistics statistics, int up) {
        int side = 3 - up;
        double height = statistics.extent(up);
        double width = Math.max(statistics.extent(X), statistics.extent(side));
        double breadth = Math.min(statistics.extent(X), statistics.extent(side));

        // Walls face the two horizontal axes about equally, however much floor there is.
        double axisDifference = Math.max(0, unlikeX(statistics, up) - unlikeX(statistics, side));
        if (height > 1.5 * width) {
            // The same holds for a corridor that runs along this axis.
            axisDifference *= 0.4;
        }

        // Levels are usually wider than they are tall.
        double flatness = breadth > height ? Math.min(3, StrictMath.log(breadth / height)) : 0;

        // There is more floor below than ceiling above.
        double grounded = statistics.bottomHeaviness(up) * Math.min(1, statistics.facing(up) / 0.15);

        double turnedWalls = Math.min(1, statistics.turnedWalls(up) / 0.1);

        // A side-scroller is thinnest across its depth, and its backdrop passes for a floor. So those two count for
        // less in a long strip, and where the supposed walls all run one way.
        double wallBalance = (Math.min(statistics.facing(X), statistics.facing(side)) + 0.01)
                / (Math.max(statistics.facing(X), statistics.facing(side)) + 0.01);
        double evenness =
                Math.min(1, StrictMath.pow(1.6 * breadth / width, 2)) * Math.sqrt(Math.min(1, 2 * wallBalance));
        return axisDifference + evenness * (1.5 * flatness + 4 * grounded) + 1.5 * turnedWalls;
    }

    private static double unlikeX(MeshStatistics statistics, int axis) {
        return Math.abs(StrictMath.log((statistics.facing(axis) + 0.05) / (statistics.facing(X) + 0.05)));
    }

    /** How badly the level's lengths suit a person at this scale. The ranges are in metres. */
    private static double sizePenalty(MeshStatistics statistics, int up, double unitsPerMeter) {
        double width = Math.max(statistics.extent(X), statistics.extent(3 - up)) / unitsPerMeter;
        double height = statistics.extent(up) / unitsPerMeter;
        double wallHeight = statistics.wallHeight(up) / unitsPerMeter;
        double detailEdge = statistics.detailEdge() / unitsPerMeter;
        double penalty = 10 * decadesOutside(width, 3, 20_000)
                + 3 * decadesOutside(statistics.bulkEdge() / unitsPerMeter, 0.25, 200);
        if (wallHeight < 1) {
            // Only a room is this small, and a room has walls.
            penalty += 7 * decadesOutside(width, 9, Double.POSITIVE_INFINITY);
        }
        if (wallHeight == 0) {
            // Bare terrain may be coarse.
            return penalty + 2 * decadesOutside(detailEdge, 0.02, 40);
        }
        // If little of the area is vertical, it may be only the edges of floor slabs.
        boolean walled = statistics.facing(up) < 0.6;
        return penalty
                + 3 * decadesOutside(detailEdge, 0.02, walled ? 20 : 5)
                + 4 * decadesOutside(wallHeight, walled ? 1 : 0.15, 40)
                + (walled ? 4 * decadesOutside(height, 0, 200) : 0);
    }

    /**
     * How many powers of ten the value is outside the range. It is capped, so that one odd measure cannot outweigh all
     * the others.
     */
    private static double decadesOutside(double value, double low, double high) {
        return Math.min(4, Math.max(0, StrictMath.log10(Math.max(low / value, value / high))));
    }

    /** Gives a frame to a map whose file states none, and tells the user what was assumed. */
    public static GameMap assume(GameMap map, Prior prior, CookOptions options, Notes notes) {
        UpAxis up = options.up();
        Double scale = options.unitsPerMeter();
        if (up != null && scale != null) {
            return map.withFrame(new Frame(up, scale));
        }
        Frame frame = infer(map.collision(), prior, up, scale);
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
