package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import citadel.fixtures.Integration;
import citadel.map.TriangleMesh;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Collision against Tiled's own picture of the map. Each tile's image is painted just where it is solid. */
@Integration
class TiledPictureTest extends TiledFolder {
    private static final String RASTERIZER = "tmxrasterizer";

    /** An L with unequal arms, which every flip and turn changes. */
    private static final Polygon ELL =
            new Polygon(new int[] {4, 50, 50, 16, 16, 4}, new int[] {4, 4, 14, 14, 36, 36}, 6);

    private static final String ELL_TILES = """
            <tileset firstgid='1' name='set' tilewidth='64' tileheight='48'><tileoffset x='6' y='-4'/>
             <image source='tile.png' width='64' height='48'/>
             <tile id='0'><objectgroup><object x='4' y='4'>
              <polygon points='0,0 46,0 46,10 12,10 12,32 0,32'/></object></objectgroup></tile></tileset>""";

    @BeforeAll
    static void needsTiled() {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, RASTERIZER))),
                RASTERIZER + " is not installed; it comes with Tiled");
    }

    static List<String> orientations() {
        List<String> all = new ArrayList<>(List.of("'orthogonal'", "'isometric'"));
        for (String kind : List.of("'staggered'", "'hexagonal' hexsidelength='12'")) {
            for (String axis : List.of("x", "y")) {
                all.add(kind + " staggeraxis='" + axis + "' staggerindex='odd'");
                all.add(kind + " staggeraxis='" + axis + "' staggerindex='even'");
            }
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("orientations")
    void everyFlipOfATile(String orientation) throws Exception {
        long[] gids = new long[24 * 24];
        for (int flags = 0; flags < 16; flags++) {
            gids[24 * (4 + 5 * (flags / 4)) + 3 + 5 * (flags % 4)] = (long) flags << 28 | 1;
        }
        paint(64, 48, ELL);
        String layer = "<layer name='a' width='24' height='24' offsetx='5' offsety='9'><data encoding='csv'>"
                + csv(gids) + "</data></layer>";
        compare(map(orientation, 24, ELL_TILES + layer), 0, 0, 1);
    }

    @ParameterizedTest
    @MethodSource("orientations")
    void tileObjectsFlippedScaledAndTurned(String orientation) throws Exception {
        StringBuilder objects = new StringBuilder();
        for (int flags = 0; flags < 4; flags++) {
            objects.append("<object gid='%d' x='%d' y='250' width='96' height='60' rotation='%d'/>"
                    .formatted((long) flags << 30 | 1, 150 + 130 * flags, 35 * flags));
        }
        paint(64, 48, ELL);
        compare(map(orientation, 30, ELL_TILES + objects("a", objects.toString())), 0, 0, 2);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "'isometric', 32 0 64 16 32 32 0 16",
                "'staggered' staggeraxis='y' staggerindex='odd', 32 0 64 16 32 32 0 16",
                "'staggered' staggeraxis='x' staggerindex='even', 32 0 64 16 32 32 0 16",
                "'hexagonal' hexsidelength='12' staggeraxis='y' staggerindex='even', 32 0 64 10 64 22 32 32 0 22 0 10",
                "'hexagonal' hexsidelength='12' staggeraxis='x' staggerindex='odd', 26 0 38 0 64 16 38 32 26 32 0 16"
            })
    void solidCells(String orientation, String corners) throws Exception {
        int[] numbers =
                Stream.of(corners.split(" ")).mapToInt(Integer::parseInt).toArray();
        Polygon cell = new Polygon();
        for (int i = 0; i < numbers.length; i += 2) {
            cell.addPoint(numbers[i], numbers[i + 1]);
        }
        paint(64, 32, cell);
        String tiles = "<tileset firstgid='1' name='set' tilewidth='64' tileheight='32'>"
                + "<image source='tile.png' width='64' height='32'/></tileset>";
        compare(map(orientation, 4, tiles + layer("collision", "1,1,0,1, 0,1,0,0, 1,1,1,0, 0,0,1,1")), 0, 0, 1);
    }

    /** The numbers are where the rasterizer crops chunks that span cells -16 to 15. */
    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "'orthogonal', -1024, -512",
                "'isometric', -1024, -512",
                "'staggered' staggeraxis='y' staggerindex='odd', -1024, -256",
                "'hexagonal' hexsidelength='12' staggeraxis='x' staggerindex='even', -608, -512"
            })
    void negativeChunks(String orientation, int left, int top) throws Exception {
        long[] gids = new long[256];
        gids[16 * 5 + 4] = 1;
        gids[16 * 10 + 9] = 1;
        String chunk = "<chunk x='@' y='@' width='16' height='16'>" + csv(gids) + "</chunk>";
        String layer = "<layer name='a' width='4' height='4'><data encoding='csv'>" + chunk.replace("@", "-16")
                + chunk.replace("@", "0") + "</data></layer>";
        paint(64, 48, ELL);
        compare(map(orientation + " infinite='1'", 4, ELL_TILES + layer), left, top, 1);
    }

    /** Tiled strokes a shape, shadows it and puts a dot on its first corner, hence the wider margin. */
    @Test
    void shapesOnOrthogonalAndIsometricMaps() throws Exception {
        String shapes = objects("collision", """
                <object x='150' y='100' width='160' height='70' rotation='20'/>
                <object x='450' y='100' width='200' height='90' rotation='-30'><ellipse/></object>
                <object x='150' y='400' rotation='10'><polygon points='0,0 200,150 200,0 0,150'/></object>
                <object x='450' y='400'><polyline points='0,0 200,30 60,190'/></object>""");
        compare(map("'orthogonal'", 24, shapes), 0, 0, 7);
        // There Tiled 1.8 also draws the box round an ellipse.
        compare(map("'isometric'", 24, shapes.replace("<ellipse/>", "")), 0, 0, 7);
    }

    private static String map(String orientation, int cells, String content) {
        return "<map orientation=" + orientation + " width='" + cells + "' height='" + cells
                + "' tilewidth='64' tileheight='32'>" + content + "</map>";
    }

    private static String csv(long[] gids) {
        return String.join(",", Arrays.stream(gids).mapToObj(Long::toString).toList());
    }

    private void paint(int width, int height, Polygon solid) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.createGraphics().fill(solid);
        ImageIO.write(image, "png", folder.resolve("tile.png").toFile());
    }

    private void compare(String map, int left, int top, int margin) throws Exception {
        TriangleMesh mesh = cookFile(map).map().collision();
        BufferedImage theirs = rasterize();
        BufferedImage ours = new BufferedImage(theirs.getWidth(), theirs.getHeight(), BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = ours.createGraphics();
        pen.translate(-left, -top);
        for (int t = 0; t < mesh.triangleCount(); t++) {
            Path2D triangle = new Path2D.Double();
            triangle.moveTo(mesh.corner(t, 0).x(), mesh.corner(t, 0).z());
            triangle.lineTo(mesh.corner(t, 1).x(), mesh.corner(t, 1).z());
            triangle.lineTo(mesh.corner(t, 2).x(), mesh.corner(t, 2).z());
            pen.fill(triangle);
        }
        assertPaintedNear(ours, theirs, margin, "collision with no paint");
        assertPaintedNear(theirs, ours, margin, "paint with no collision");
    }

    private BufferedImage rasterize() throws Exception {
        Path log = folder.resolve("log.txt");
        ProcessBuilder command = new ProcessBuilder(RASTERIZER, "--no-smoothing", "level.tmx", "level.png")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().put("QT_QPA_PLATFORM", "offscreen");
        Process process = command.start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
        return ImageIO.read(folder.resolve("level.png").toFile());
    }

    private static void assertPaintedNear(BufferedImage source, BufferedImage other, int margin, String fault) {
        int painted = 0;
        List<String> strays = new ArrayList<>();
        for (int y = 0; y < source.getHeight(); y++) {
            for (int x = 0; x < source.getWidth(); x++) {
                if (isPainted(source, x, y, 0)) {
                    painted++;
                    if (!isPainted(other, x, y, margin)) {
                        strays.add(x + ", " + y);
                    }
                }
            }
        }
        assertThat(painted).isGreaterThan(2000);
        assertThat(strays.stream().limit(5))
                .as("%s, at %d pixels", fault, strays.size())
                .isEmpty();
    }

    private static boolean isPainted(BufferedImage image, int x, int y, int margin) {
        for (int v = Math.max(0, y - margin); v <= Math.min(image.getHeight() - 1, y + margin); v++) {
            for (int u = Math.max(0, x - margin); u <= Math.min(image.getWidth() - 1, x + margin); u++) {
                if (image.getRGB(u, v) >>> 24 > 30) {
                    return true;
                }
            }
        }
        return false;
    }
}
