package citadel.cook.heightmap;

import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.HeightmapOptions.Size;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.io.Messages;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Terrain as an image or as raw samples. */
public final class HeightmapFormat extends LevelFormat {

    public HeightmapFormat() {
        super("Heightmap", List.of("png", "raw", "r16"), Option.UP, Option.HEIGHTMAP);
    }

    /** Columns run along X from the origin, and rows along the other level axis. The map is in metres. */
    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        HeightmapOptions heightmap = options.heightmap();
        UpAxis up = Objects.requireNonNullElse(options.up(), UpAxis.Y);
        boolean isPng = file.toString().toLowerCase(Locale.ROOT).endsWith(".png");
        if (isPng && (heightmap.samples() != null || heightmap.byteOrder() != null)) {
            throw new MapException("a PNG states its own samples and byte order; remove those settings");
        }
        HeightSamples field = isPng ? PngSamples.read(file) : RawSamples.read(file, heightmap, notes);
        if (field.columns < 2 || field.rows < 2) {
            throw new MapException("a heightmap needs at least 2 by 2 samples; export a larger one");
        }
        Size size = heightmap.size();
        Double height = heightmap.height();
        if (size == null || height == null) {
            throw new MapException("a heightmap does not say how large it is; give its width and the height of white"
                    + " with --size and --max-height, or as size and height under [heightmap] in "
                    + Messages.oneLine(name) + ".toml");
        }
        Reader reader = new Reader(field, size, height, up);
        reader.openHoles(file, heightmap);
        return GameMap.of(name, reader.triangulate(Objects.requireNonNullElse(heightmap.step(), 1), notes))
                .withFrame(new Frame(up, 1));
    }

    @Override
    public Kind kind() {
        return Kind.IMAGE;
    }

    /** Makes two triangles of each cell between four samples, unless the cell touches a hole. */
    private static final class Reader {
        private final HeightSamples field;
        private final Size size;
        private final double height;
        private final UpAxis up;
        private final MeshBuilder mesh = new MeshBuilder();

        /** Each cell has the index of its first sample. */
        private final BitSet openCells = new BitSet();

        private Reader(HeightSamples field, Size size, double height, UpAxis up) {
            this.field = field;
            this.size = size;
            this.height = height;
            this.up = up;
        }

        private void openHoles(Path file, HeightmapOptions options) throws MapException {
            Integer holeValue = options.holeValue();
            if (holeValue != null) {
                if (holeValue > field.white) {
                    throw new MapException(
                            "the hole value is " + holeValue + ", but its samples end at " + field.white);
                }
                field.makeHolesOf(holeValue);
            }
            String mask = options.holes();
            if (mask != null) {
                String place = "hole mask " + Messages.quote(mask);
                HeightSamples samples = ReadErrors.within(place, () -> PngSamples.read(LevelFiles.linked(file, mask)));
                ReadErrors.run(place, () -> applyMask(samples));
            }
            field.holes.stream().forEach(sample -> {
                int first = sample % field.columns == 0 ? sample : sample - 1;
                openCells.set(first, sample + 1);
                if (sample >= field.columns) {
                    openCells.set(first - field.columns, sample + 1 - field.columns);
                }
            });
        }

        private void applyMask(HeightSamples mask) throws MapException {
            boolean perCell = mask.columns == field.columns - 1 && mask.rows == field.rows - 1;
            if (!perCell && (mask.columns != field.columns || mask.rows != field.rows)) {
                throw new MapException("it is " + mask.columns + " by " + mask.rows + " pixels; make it "
                        + field.columns + " by " + field.rows + " as the heightmap is, or one less each way");
            }
            BitSet holes = perCell ? openCells : field.holes;
            for (int i = 0; i < mask.values.length; i++) {
                if (mask.values[i] <= mask.white / 2 || mask.holes.get(i)) {
                    holes.set(i / mask.columns * field.columns + i % mask.columns);
                }
            }
        }

        private TriangleMesh triangulate(int step, Notes notes) throws MapException {
            if (triangles(step) > TriangleMesh.MAX_TRIANGLES) {
                int enough = step;
                while (triangles(enough) > TriangleMesh.MAX_TRIANGLES) {
                    enough++;
                }
                throw new MapException("its " + field.columns + " by " + field.rows
                        + " samples make more than the limit" + " of 10 million triangles; thin them with --step "
                        + enough + " or heightmap.step = " + enough);
            }
            // For each column of the rows on either side of a strip of cells: 1 + its vertex, or 0 until it has one.
            int[] near = new int[field.columns];
            for (int top = 0; top < field.rows - 1; top += step) {
                int bottom = Math.min(top + step, field.rows - 1);
                int[] far = new int[field.columns];
                for (int left = 0; left < field.columns - 1; left += step) {
                    int right = Math.min(left + step, field.columns - 1);
                    if (!isOpen(left, top, right, bottom)) {
                        int first = vertex(near, left, top);
                        int across = vertex(near, right, top);
                        int down = vertex(far, left, bottom);
                        int last = vertex(far, right, bottom);
                        mesh.quad(first, up == UpAxis.Y ? down : across, last, up == UpAxis.Y ? across : down);
                    }
                }
                near = far;
            }
            if (mesh.triangleCount() == 0) {
                throw new MapException("every cell is a hole; holes are clear pixels, or black ones in a mask");
            }
            if (mesh.triangleCount() < triangles(step)) {
                notes.info((triangles(step) - mesh.triangleCount()) / 2 + " of " + triangles(step) / 2
                        + " cells are holes");
            }
            return mesh.build();
        }

        private long triangles(int step) {
            return 2L * ((field.columns - 2) / step + 1) * ((field.rows - 2) / step + 1);
        }

        private boolean isOpen(int left, int top, int right, int bottom) {
            for (int row = top; row < bottom; row++) {
                for (int column = left; column < right; column++) {
                    if (openCells.get(row * field.columns + column)) {
                        return true;
                    }
                }
            }
            return false;
        }

        private int vertex(int[] known, int column, int row) throws MapException {
            if (known[column] == 0) {
                Double depth = size.depth();
                double x = size.width() * column / (field.columns - 1);
                double along =
                        depth == null ? size.width() * row / (field.columns - 1) : depth * row / (field.rows - 1);
                double rise = height * field.values[row * field.columns + column] / field.white;
                known[column] = 1 + (up == UpAxis.Y ? mesh.vertex(x, rise, along) : mesh.vertex(x, along, rise));
            }
            return known[column] - 1;
        }
    }
}
