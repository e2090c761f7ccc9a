package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.map.Bounds;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A Godot project in a temporary folder. Text is given with single quotes. */
abstract class GodotProject {
    static final String HEADER = "[gd_scene format=3]\n";

    /** A level whose root holds a unit cube, and which offers that shape as {@code SubResource('cube')}. */
    static final String CUBE = """
            [sub_resource type='BoxShape3D' id='cube']
            [node name='Level' type='Node3D']
            [node name='Body' type='StaticBody3D' parent='.']
            [node name='Shape' type='CollisionShape3D' parent='Body']
            shape = SubResource('cube')
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void markTheProject() throws IOException {
        write("project.godot", "config_version=5\n");
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text.replace('\'', '"'));
    }

    Cooked cook(String sections) throws IOException, MapException {
        return cook(write("levels/level.tscn", HEADER + sections));
    }

    static Cooked cook(Path file) throws MapException {
        return Cooker.cook(file, CookOptions.NONE);
    }

    TriangleMesh mesh(String sections) throws IOException, MapException {
        return cook(sections).map().collision();
    }

    String error(String sections) {
        return String.valueOf(
                assertThrows(MapException.class, () -> cook(sections)).getMessage());
    }

    static String error(Path file) {
        return String.valueOf(assertThrows(MapException.class, () -> cook(file)).getMessage());
    }

    static String moved(double x, double y, double z) {
        return "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, " + x + ", " + y + ", " + z + ")\n";
    }

    static double[] numbers(String list) {
        return Arrays.stream(list.split(",")).mapToDouble(Double::parseDouble).toArray();
    }

    /** Positive for a closed mesh that faces outwards. */
    static double volume(TriangleMesh mesh) {
        return IntStream.range(0, mesh.triangleCount())
                .mapToDouble(i -> mesh.corner(i, 0).dot(mesh.corner(i, 1).cross(mesh.corner(i, 2))) / 6)
                .sum();
    }

    static Vec3 normal(TriangleMesh mesh, int triangle) {
        Vec3 first = mesh.corner(triangle, 0);
        return mesh.corner(triangle, 1)
                .minus(first)
                .cross(mesh.corner(triangle, 2).minus(first));
    }

    static void assertBounds(TriangleMesh mesh, double... corners) {
        Bounds bounds = mesh.bounds();
        assertThat(bounds.min().distanceTo(new Vec3(corners[0], corners[1], corners[2]))
                        + bounds.max().distanceTo(new Vec3(corners[3], corners[4], corners[5])))
                .as("%s", bounds)
                .isLessThan(1e-4);
    }
}
