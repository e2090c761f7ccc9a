package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.engine.maps.MapCatalog;
import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One level, written byte by byte as each of the Rust Citadel's exporters would write it, and dropped in as it is. */
class ExporterConventionsTest {
    /** In metres. A quarter of it is the default radius of 3D maps, so that all four have the same agent. */
    private static final double TILE = 1.2;

    private static final List<String> ROWS = List.of(
            "##############",
            "#...#........#",
            "#...#........#",
            "#...#....#...#",
            "#........#...#",
            "#........#...#",
            "##############");
    /** The Tiled cooker's order of corners, whose faces point inward. */
    private static final String BOX = "021032456467015054126165237276304347";

    private enum Exporter {
        UNITY(1, false, true),
        GODOT(1, false, false),
        UNREAL(100, true, true),
        TILED(100, false, false);

        final double scale;
        final boolean zUp;
        final boolean reversed;

        Exporter(double scale, boolean zUp, boolean reversed) {
            this.scale = scale;
            this.zUp = zUp;
            this.reversed = reversed;
        }

        /** Exchanging two axes is its own inverse. */
        Vec3 turn(Vec3 point) {
            return zUp ? new Vec3(point.x(), point.z(), point.y()) : point;
        }

        String lua(double x, double y, double z) {
            Vec3 point = turn(new Vec3(x, y, z)).times(scale);
            return "{" + point.x() + ", " + point.y() + ", " + point.z() + "}";
        }
    }

    @TempDir
    Path folder;

    @Test
    void allFourGiveTheSameRouteInTheirOwnUnits() throws Exception {
        Path maps = Files.createDirectory(folder.resolve("maps"));
        for (Exporter exporter : Exporter.values()) {
            Files.write(maps.resolve(exporter + ".map"), export(exporter));
        }
        MapCatalog catalog = CatalogLoader.load(maps, folder.resolve("cache"));

        List<Vec3> unity = route(Exporter.UNITY, catalog);
        for (Exporter exporter : List.of(Exporter.GODOT, Exporter.UNREAL)) {
            assertThat(route(exporter, catalog))
                    .zipSatisfy(unity, (a, b) -> assertThat(a.distanceTo(b)).isLessThan(1e-4));
        }
        // By hand: with no radius the line turns at (4.8, 4.8), (6, 4.8), (10.8, 3.6) and (12, 3.6). Each turn adds
        // about its angle times the radius. Voxels keep up to two cells more from the walls.
        double tight = Math.hypot(3, 3) + 1.2 + Math.hypot(4.8, 1.2) + 1.2 + Math.hypot(3, 3);
        double turns = 2 * (Math.PI / 4 + Math.atan(0.25));
        assertThat(length(route(Exporter.TILED, catalog))).isCloseTo(tight + 0.3 * turns, within(0.15));
        assertThat(length(unity)).isBetween(tight + 0.2 * turns, tight + 0.5 * turns);
    }

    /** In metres and Y up. */
    private List<Vec3> route(Exporter exporter, MapCatalog catalog) throws Exception {
        String source = """
                print(table.unpack(citadel.ground_height(%s, 1000).point))
                for _, point in ipairs(citadel.find_path(%s, %s)) do print(table.unpack(point)) end
                """.formatted(exporter.lua(1.8, 1, 1.8), exporter.lua(1.8, 0, 1.8), exporter.lua(15, 0, 6.6));
        List<Vec3> points = new ArrayList<>();
        for (String line : Scripts.run(folder, source, catalog, exporter.name(), 0)) {
            double[] xyz = Arrays.stream(line.split(" +", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            points.add(exporter.turn(new Vec3(xyz[0], xyz[1], xyz[2])).times(1 / exporter.scale));
        }
        assertThat(points).allMatch(point -> Math.abs(point.y()) < 1e-4);
        return points;
    }

    private static double length(List<Vec3> points) {
        double length = 0;
        for (int i = 1; i < points.size(); i++) {
            length += points.get(i).distanceTo(points.get(i - 1));
        }
        return length;
    }

    private static byte[] export(Exporter exporter) throws IOException {
        List<Vec3> corners = new ArrayList<>();
        for (int z = 0; z < ROWS.size(); z++) {
            for (int x = ROWS.get(z).indexOf('#'); x >= 0; x = ROWS.get(z).indexOf('#', x + 1)) {
                addBox(
                        corners,
                        new Vec3(x * TILE, 0, z * TILE),
                        new Vec3(TILE, exporter == Exporter.TILED ? TILE : 3, TILE));
            }
        }
        if (exporter != Exporter.TILED) {
            addBox(corners, new Vec3(0, -0.2, 0), new Vec3(ROWS.get(0).length() * TILE, 0.2, ROWS.size() * TILE));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        int triangles = corners.size() / 8 * 12;
        out.writeBytes("CMAP");
        for (int value : new int[] {1, 1, 26}) {
            out.writeInt(value);
        }
        out.write(new byte[26]);
        for (int value : new int[] {2, 8 + 12 * (corners.size() + triangles), corners.size()}) {
            out.writeInt(value);
        }
        for (Vec3 corner : corners) {
            Vec3 point = exporter.turn(corner).times(exporter.scale);
            for (double coordinate : new double[] {point.x(), point.y(), point.z()}) {
                out.writeFloat((float) coordinate);
            }
        }
        out.writeInt(triangles);
        for (int i = 0; i < 3 * triangles; i++) {
            out.writeInt(i / 36 * 8 + BOX.charAt(exporter.reversed ? 35 - i % 36 : i % 36) - '0');
        }
        return bytes.toByteArray();
    }

    private static void addBox(List<Vec3> corners, Vec3 min, Vec3 size) {
        for (int i = 0; i < 8; i++) {
            corners.add(min.plus(
                    new Vec3(i % 4 == 1 || i % 4 == 2 ? size.x() : 0, i < 4 ? 0 : size.y(), i % 4 < 2 ? 0 : size.z())));
        }
    }
}
