package citadel.cook.blocks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import citadel.cook.blocks.VoxModel.Colours;
import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.io.LevelFiles;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Models of MagicaVoxel, in the editor's own coordinates: Z is up, and a voxel is one unit. */
public final class VoxFormat extends LevelFormat {
    private static final int VOXELS_PER_METER = 10;
    private static final long MAX_FILE_BYTES = 256L << 20;
    private static final long MAX_PLACED_VOXELS = 200_000_000;
    private static final int MAX_MODELS = 100_000;

    /** The signature and the version. Every version so far has only added chunks. */
    private static final int HEADER_BYTES = 8;

    /** Blocks are meshed with Y up. */
    private static final Matrix4dc CELLS_TO_MAP = new Matrix4d(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);

    private static final Matrix4dc MAP_TO_CELLS = new Matrix4d(CELLS_TO_MAP).transpose();

    public VoxFormat() {
        super("MagicaVoxel", List.of("vox"));
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        byte[] bytes = LevelFiles.bytes(file, MAX_FILE_BYTES);
        if (bytes.length < HEADER_BYTES || !new String(bytes, 0, 4, ISO_8859_1).equals("VOX ")) {
            throw new MapException("it does not start with \"VOX \", so it is not a MagicaVoxel file, though other"
                    + " programs use the extension too; open it in MagicaVoxel and save it from there");
        }
        ByteBuffer chunks =
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(HEADER_BYTES);
        Reader reader = new Reader();
        while (chunks.hasRemaining()) {
            reader.readChunk(VoxChunk.next(chunks));
        }
        GameMap map = reader.build(name, notes);
        if (options.unitsPerMeter() == null) {
            notes.info("assumed " + VOXELS_PER_METER + " voxels to the metre; for another size, put a line"
                    + " such as units_per_meter = 1 in the map's .toml file");
        }
        return map.withFrame(new Frame(UpAxis.Z, VOXELS_PER_METER));
    }

    /** What the chunks so far have given. */
    private static final class Reader {

        private final List<VoxModel> models = new ArrayList<>();
        private final VoxScene scene = new VoxScene();
        private @Nullable VoxChunk palette;

        /** The last SIZE chunk, until its XYZI chunk is read. */
        private @Nullable VoxChunk size;

        private void readChunk(VoxChunk chunk) throws MapException {
            switch (chunk.id()) {
                case "SIZE" -> size = chunk;
                case "XYZI" -> {
                    if (size == null) {
                        throw chunk.error("no SIZE chunk comes before it");
                    }
                    if (models.size() == MAX_MODELS) {
                        throw chunk.error("there are more than the limit of " + MAX_MODELS + " models", "join some");
                    }
                    models.add(new VoxModel(size, chunk));
                    size = null;
                }
                case "RGBA" -> palette = chunk;
                case "nTRN", "nGRP", "nSHP" -> scene.readNode(chunk);
                case "LAYR" -> scene.readLayer(chunk);
                default -> {
                    // Materials, cameras and the like change nothing that is solid.
                }
            }
        }

        private GameMap build(String name, Notes notes) throws MapException {
            List<VoxScene.Placed> shown = models.isEmpty() ? List.of() : scene.place(models, notes);
            if (shown.stream().mapToLong(placed -> placed.model().voxelCount()).sum() > MAX_PLACED_VOXELS) {
                throw new MapException("the scene has more than the limit of " + MAX_PLACED_VOXELS
                        + " voxels; simplify it or split it");
            }
            Colours colours = palette == null ? Colours.DEFAULT : Colours.read(palette);
            BlockWorld world = new BlockWorld(1, BlockWorld.newWorkLimit());
            for (VoxScene.Placed placed : shown) {
                placed.model().addTo(world, new Matrix4d(MAP_TO_CELLS).mul(placed.transform()), colours);
            }
            GameMap map = world.build(name, CELLS_TO_MAP);
            if (map.collision().triangleCount() == 0) {
                throw new MapException("no voxel shows, so nothing is solid; draw some, or show what is hidden");
            }
            return map;
        }
    }
}
