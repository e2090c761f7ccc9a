package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.map.cmap.CmapReader;
import citadel.server.catalog.CatalogLoader;
import citadel.testing.Outcome;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Heightmaps as a user cooks them, since most of what they mean comes from flags and settings. */
class HeightmapTest {
    private static final int SIDE = 17;
    private static final int CELLS = 16 * 16;

    @TempDir
    Path folder;

    @Test
    void everyWayToSaveEightBitGreyGivesTheSameHeights() throws Exception {
        byte[] reversed = new byte[256];
        IntStream.range(0, 256).forEach(i -> reversed[i] = (byte) (255 - i));
        IndexColorModel palette = new IndexColorModel(8, 256, reversed, reversed, reversed);
        BufferedImage indexed = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_BYTE_INDEXED, palette);
        for (Path file : List.of(
                grey("grey.PNG", SIDE, HeightmapTest::slope),
                png("rgb.png", new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_3BYTE_BGR), HeightmapTest::slope),
                png("palette.png", indexed, (column, row) -> 255 - slope(column, row)),
                raw("bytes.raw", SIDE, SIDE, null, HeightmapTest::slope))) {
            assertHeights(cook(file, "--size=16 --max-height=255"), HeightmapTest::slope);
        }
    }

    @Test
    void sixteenBitsKeepEveryStepInEitherByteOrder() throws Exception {
        IntBinaryOperator hill = (column, row) -> 40_000 + 701 * column + 13 * row * row;
        String scale = "--size=16 --max-height=65535";
        Path big = raw("big.raw", SIDE, SIDE, ByteOrder.BIG_ENDIAN, hill);
        Path deep = png("deep.png", new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_USHORT_GRAY), hill);
        assertHeights(cook(deep, scale), hill);
        assertHeights(cook(raw("little.r16", SIDE, SIDE, ByteOrder.LITTLE_ENDIAN, hill), scale), hill);
        assertHeights(cook(big, scale + " --byte-order=big"), hill);
        assertThat(run(big, scale).failedWith(1)).contains("--byte-order big");
    }

    @Test
    void anOblongSixteenBitFileDoesNotPassForASquareOfBytes() throws Exception {
        Path file = raw("oblong.raw", 32, 16, ByteOrder.LITTLE_ENDIAN, (column, row) -> 2000 * column);
        assertThat(run(file, "--size=32 --max-height=5").failedWith(1)).contains("--samples");
    }

    @Test
    void sizeStepAndUpAxisPlaceAnOblongFile() throws Exception {
        Path file = raw("oblong.raw", 6, 3, null, (column, row) -> 51 * column);
        assertThat(cook(file, "--samples=6x3 --size=50 --max-height=7.5")
                        .bounds()
                        .max())
                .isEqualTo(new Vec3(50, 7.5, 20));
        GameMap thin = cook(file, "--samples=6x3 --size=50x8 --max-height=7.5 --step=2 --up=z");
        assertThat(thin.bounds().max()).isEqualTo(new Vec3(50, 8, 7.5));
        assertThat(thin.collision().triangleCount()).isEqualTo(2 * 3);
        assertThat(thin.frame()).isEqualTo(new Frame(UpAxis.Z, 1));
    }

    @Test
    void holesComeFromAValueAMaskOrClearPixels() throws Exception {
        IntBinaryOperator spot = (column, row) -> column == 3 && row == 5 ? 0 : 255;
        Path flat = grey("flat.png", SIDE, (column, row) -> 255);
        String scale = "--size=16 --max-height=1";
        GameMap byValue = cook(grey("value.png", SIDE, spot), scale + " --hole-value=0");
        assertThat(byValue.collision().triangleCount()).isEqualTo(2 * (CELLS - 4));
        assertThat(vertices(byValue)).hasSize(SIDE * SIDE - 1).doesNotContain(new Vec3(3, 1, 5), new Vec3(3, 0, 5));

        Path clear = png("clear.png", new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_4BYTE_ABGR), spot);
        assertThat(cook(clear, scale).collision()).isEqualTo(byValue.collision());
        assertThat(cook(flat, scale + " --holes=" + grey("samples.png", SIDE, spot))
                        .collision())
                .isEqualTo(byValue.collision());
        assertThat(cook(flat, scale + " --holes=" + grey("cells.png", SIDE - 1, spot))
                        .collision()
                        .triangleCount())
                .isEqualTo(2 * (CELLS - 1));
        assertThat(run(flat, scale + " --holes=" + grey("small.png", 4, spot)).failedWith(1))
                .contains("17 by 17");
    }

    @Test
    void aClearGreyIsAHoleAtFourBitsToo() throws Exception {
        // Two rows of the samples 1, 0 and 8, with a tRNS chunk that names 1.
        byte[] png = Base64.getDecoder()
                .decode("iVBORw0KGgoAAAANSUhEUgAAAAMAAAACBAAAAAB979THAAAAAnRSTlMAAQGU"
                        + "/a4AAAAOSURBVHicYxBoYBBoAAAC9gEhPXD+yAAAAABJRU5ErkJggg==");
        GameMap map = cook(Files.write(folder.resolve("shallow.png"), png), "--size=2 --max-height=15");
        assertThat(map.bounds()).isEqualTo(new Bounds(new Vec3(1, 0, 0), new Vec3(2, 8, 1)));
    }

    @Test
    void whatIsUnclearOrTooLargeIsRefusedWithARemedy() throws Exception {
        String scale = "--size=16 --max-height=1";
        BufferedImage red = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
        red.setRGB(1, 0, 0xFF0000);
        ImageIO.write(red, "png", folder.resolve("red.png").toFile());
        ByteBuffer floats = ByteBuffer.allocate(4 * SIDE * SIDE);
        floats.order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, SIDE * SIDE).forEach(i -> floats.putFloat(0.3f + i / 1000f));
        Map.of(
                        folder.resolve("red.png"), "pixel (1, 0) is coloured",
                        Files.writeString(folder.resolve("text.png"), "no picture at all"), "not a PNG",
                        raw("odd.raw", 5, 3, null, HeightmapTest::slope), "--samples",
                        Files.write(folder.resolve("floats.raw"), floats.array()), "32 bits",
                        raw("large.raw", 2239, 2239, null, (column, row) -> 0), "--step 2",
                        png("wide.png", new BufferedImage(8194, 2, BufferedImage.TYPE_BYTE_GRAY), HeightmapTest::slope),
                                "limit of 8193")
                .forEach((file, message) ->
                        assertThat(run(file, scale).failedWith(1)).contains(message));
        Path plain = grey("plain.png", SIDE, HeightmapTest::slope);
        assertThat(run(plain, "--size=16").failedWith(1)).contains("--max-height", "plain.toml");
        assertThat(run(plain, "--size=1,5").failedWith(2)).contains("--size", "'1,5' is not a number");
        assertThat(run(plain, scale + " --exclude=a").failedWith(1)).contains("files only, not for Heightmap");
    }

    @Test
    void theCatalogLoadsOnlyImagesWithAHeightmapTable(@TempDir Path cache) throws Exception {
        String manual = Files.readString(Corpus.page("heightmaps.md"));
        String example = manual.split("```(toml)?", -1)[1];
        for (String name : List.of("Hills", "Texture", "Other", "Broken")) {
            grey(name + ".png", SIDE, (column, row) -> column == 16 ? 255 : 0);
        }
        Files.writeString(folder.resolve("Hills.toml"), example + "[agents.default]\ncell_size = 1");
        Files.writeString(folder.resolve("Other.toml"), "up = 'y'");
        Files.writeString(folder.resolve("Broken.png.toml"), "[heightmap]\nsize = [1, 2, 3]");

        MapCatalog catalog = CatalogLoader.load(folder, cache);
        assertThat(catalog.names()).containsExactly("Hills");
        assertThat(catalog.find("Hills").level().map().bounds().max()).isEqualTo(new Vec3(200, 30, 200));
        assertThat(catalog.find("Hills").level().navigator().isReachable(new Vec3(5, 0, 5), new Vec3(170, 0, 190)))
                .isTrue();
        assertThat(catalog.skipped()).singleElement().asString().contains("Broken.png.toml:2: heightmap.size");
        assertThat(cook(folder.resolve("Hills.png"), "--max-height=4").bounds().max())
                .isEqualTo(new Vec3(200, 4, 200));
    }

    private static int slope(int column, int row) {
        return 10 * column + 3 * row;
    }

    private static void assertHeights(GameMap map, IntBinaryOperator expected) {
        assertThat(map.collision().triangleCount()).isEqualTo(2 * CELLS);
        assertThat(vertices(map))
                .hasSize(SIDE * SIDE)
                .allMatch(vertex -> vertex.y() == expected.applyAsInt((int) vertex.x(), (int) vertex.z()));
    }

    private static List<Vec3> vertices(GameMap map) {
        return IntStream.range(0, map.collision().vertexCount())
                .mapToObj(map.collision()::vertex)
                .toList();
    }

    private Path grey(String name, int side, IntBinaryOperator sample) throws IOException {
        return png(name, new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY), sample);
    }

    /** Puts the sample in every band, alpha included. */
    private Path png(String name, BufferedImage image, IntBinaryOperator sample) throws IOException {
        int[] pixel = new int[4];
        for (int row = 0; row < image.getHeight(); row++) {
            for (int column = 0; column < image.getWidth(); column++) {
                Arrays.fill(pixel, sample.applyAsInt(column, row));
                image.getRaster().setPixel(column, row, pixel);
            }
        }
        ImageIO.write(image, "png", folder.resolve(name).toFile());
        return folder.resolve(name);
    }

    /** With no byte order, samples have 8 bits. */
    private Path raw(String name, int columns, int rows, ByteOrder order, IntBinaryOperator sample) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(columns * rows * (order == null ? 1 : 2));
        for (int i = 0; i < columns * rows; i++) {
            int value = sample.applyAsInt(i % columns, i / columns);
            if (order == null) {
                bytes.put((byte) value);
            } else {
                bytes.order(order).putShort((short) value);
            }
        }
        return Files.write(folder.resolve(name), bytes.array());
    }

    private Outcome run(Path file, String flags) {
        return Commands.run(Stream.<Object>concat(
                        Stream.of("cook", file, "-o", folder.resolve("out.map"), "--no-bake"),
                        Arrays.stream(flags.split(" (?=--)")))
                .toArray());
    }

    private GameMap cook(Path file, String flags) throws Exception {
        run(file, flags).succeeded();
        return CmapReader.read(Files.readAllBytes(folder.resolve("out.map")));
    }
}
