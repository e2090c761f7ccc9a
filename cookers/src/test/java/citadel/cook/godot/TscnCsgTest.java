package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TscnCsgTest extends GodotProject {
    private static final String ROOT = "[node name='Root' type='CSGCombiner3D']\nuse_collision = true\n";

    /** From the origin 4 m along -Z, and then 4 m along +X. */
    private static final String CORNER = "0,0,0, 0,0,0, 0,0,0,  0,0,0, 0,0,0, 0,0,-4,  0,0,0, 0,0,0, 4,0,-4";

    /** Volumes are those of the prism, pyramid or ring of prisms with that many sides. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CSGBox3D      | flip_faces = true                                    | -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 | 1
            CSGBox3D      | size = Vector3(9, 1, 4)                              | -4.5, -0.5, -2, 4.5, 0.5, 2 | 36
            CSGBox3D      | width = 2.0 depth = 4.0                              | -1, -0.5, -2, 1, 0.5, 2 | 8
            CSGCylinder3D | visible = false                                      | -0.5, -1, -0.5, 0.5, 1, 0.5 | 1.41421
            CSGCylinder3D | radius = 2.0 height = 1.0 sides = 3                  | -1, -0.5, -1.73205, 2, 0.5, 1.73205 | 5.19615
            CSGCylinder3D | radius = 1.0 height = 3.0 sides = 4 cone = true      | -1, -1.5, -1, 1, 1.5, 1 | 2
            CSGSphere3D   | radius = 1.0 radial_segments = 1 rings = 2           | -1, -1, -1, 1, 1, 1 | 1.33333
            CSGSphere3D   | radius = 1.0 radial_segments = 5 rings = 2           | -0.95106, -1, -0.80902, 0.95106, 1, 1 | 1.58509
            CSGTorus3D    | inner_radius = 3.0 sides = 4 ring_sides = 4          | -3, -1, -3, 3, 1, 3 | 16
            CSGPolygon3D  | depth = 3.0                                          | 0, 0, -3, 1, 1, 0 | 3
            CSGPolygon3D  | polygon = PackedVector2Array(0,0, 2,0, 2,1, 1,1, 1,2, 0,2) | 0, 0, -1, 2, 2, 0 | 3
            CSGPolygon3D  | mode = 1 spin_sides = 4                              | -1, 0, -1, 1, 1, 1 | 2
            CSGPolygon3D  | mode = 1 spin_degrees = 90.0 spin_sides = 3          | 0, 0, -1, 1, 1, 0 | 0.75
            """)
    void aShapeHasGodotsCornersAloneAndAsAnOperand(String type, String properties, String bounds, double volume)
            throws Exception {
        double[] corners = numbers(bounds);
        TriangleMesh alone = mesh("[node name='A' type='" + type + "']\nuse_collision = true\n" + properties);
        assertBounds(alone, corners);
        assertThat(volume(alone)).isCloseTo(volume, within(1e-4));

        TriangleMesh hollow = mesh(ROOT
                + child("Block", "CSGBox3D", "size = Vector3(10, 10, 10)")
                + child("Hole", type, "operation = 2\n" + properties.replace("visible = false", "")));
        assertThat(volume(hollow)).isCloseTo(1000 - volume, within(1e-3));
    }

    @Test
    void randomTreesOfBoxesFillTheCellsThatSetOperationsGive() throws Exception {
        Random random = new Random(16);
        for (int round = 0; round < 60; round++) {
            // The first box keeps the scene from being empty.
            StringBuilder scene = new StringBuilder(CUBE + moved(-5, 0, 0));
            BitSet cells = tree(random, scene, ".", "Root", 0, new int[3], 0);
            Cooked cooked = cook(scene.toString());
            assertThat(volume(cooked.map().collision()))
                    .as("%s", scene)
                    .isCloseTo(1 + cells.cardinality(), within(1e-3));
            assertThat(cooked.lines()).noneMatch(line -> line.contains("watertight"));
        }
    }

    @Test
    void onlyARootHasCollisionAndAnotherKindOfNodeEndsATree() throws Exception {
        Cooked cooked = cook(ROOT
                + child("Kept", "CSGBox3D", "")
                + child("Group", "Node3D", moved(5, 0, 0))
                + "[node name='Own' type='CSGBox3D' parent='Group']\nuse_collision = true\noperation = 2\n"
                + "[node name='Look' type='CSGBox3D' parent='Group']\n"
                + "[node name='Part' type='CSGBox3D' parent='Group/Look']\nuse_collision = true\n");
        assertBounds(cooked.map().collision(), -0.5, -0.5, -0.5, 5.5, 0.5, 0.5);
        assertThat(volume(cooked.map().collision())).isCloseTo(2, within(1e-6));
        assertThat(cooked.lines()).containsExactly("left out 1 (CSG whose use_collision is off): \"Group/Look\"");
    }

    @Test
    void aFaceHasTheSurfaceOfTheNodeThatMadeIt() throws Exception {
        write("Brick.tres", "[gd_resource type='StandardMaterial3D' format=3]\n[resource]\n");
        Cooked cooked = cook("""
                        [ext_resource type='Material' path='res://Brick.tres' id='brick']
                        [ext_resource type='Material' path='res://gone.tres' id='gone']
                        """ + ROOT
                + child("Wall", "CSGBox3D", "material = ExtResource('brick')")
                + child("Dent", "CSGBox3D", "operation = 2\nmetadata/citadel_surface = 'Mud'\n" + moved(0, 0.75, 0))
                + child("Far", "CSGBox3D", "material = ExtResource('gone')\n" + moved(9, 0, 0)));
        TriangleMesh mesh = cooked.map().collision();
        Surfaces surfaces = cooked.map().surfaces();
        for (int i = 0; i < mesh.triangleCount(); i++) {
            String expected = mesh.corner(i, 0).x() > 5 ? null : normal(mesh, i).y() > 0 ? "Mud" : "Brick";
            assertThat(surfaces.nameOf(i)).isEqualTo(expected);
        }
        assertThat(cooked.warnings()).singleElement().asString().contains("material", "\"Far\"");
    }

    /** The polygon is the unit square. At the corner of the path it is turned by 45 degrees. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            path_local = true path_interval = 4.0                            | 0, 0, -4, 4, 1, 0      | 20
            path_interval = 4.0                                              | 0, 7, -4, 4, 8, 0      | 20
            path_local = true                                                | 0, 0, -4, 4, 1, 0      | 68
            path_local = true path_simplify_angle = 5.0                      | 0, 0, -4, 4, 1, 0      | 20
            path_local = true path_interval_type = 1 path_interval = 0.6     | 0, 0, -4, 4, 1, 0      | 36
            path_local = true path_interval = 4.0 path_rotation = 0          | 0, 0, -4, 5, 1, 0      | 16
            """)
    void aPolygonFollowsAPath(String properties, String bounds, int triangles) throws Exception {
        TriangleMesh mesh = mesh(road(CORNER, "0, 0, 0", "", properties));
        assertBounds(mesh, numbers(bounds));
        assertThat(mesh.triangleCount()).isEqualTo(triangles);
    }

    @Test
    void aTiltRollsThePolygonOnlyWhereItFollowsThePath() throws Exception {
        String straight = "0,0,0, 0,0,0, 0,0,0,  0,0,0, 0,0,0, 0,0,-4";
        String tilts = "1.5707964, 1.5707964";
        // A quarter turn about -Z takes +Y to +X.
        assertBounds(mesh(road(straight, tilts, "", "path_local = true")), 0, -1, -4, 1, 0, 0);
        assertBounds(mesh(road(straight, tilts, "", "path_local = true path_rotation = 1")), 0, 0, -4, 1, 1, 0);
        assertBounds(mesh(road(straight, tilts, "up_vector_enabled = false", "path_local = true")), 0, 0, -4, 1, 1, 0);
    }

    /** By Pappus's theorem, the volume is the square's area times the way that its centre goes. */
    @ParameterizedTest
    @CsvSource({"false", "true"})
    void aJoinedPathRoundAClosedCurveIsARing(boolean isAccurate) throws Exception {
        String circle =
                "0,0,k, 0,0,-k, 10,0,0,  k,0,0, -k,0,0, 0,0,-10,  0,0,-k, 0,0,k, -10,0,0,  -k,0,0, k,0,0, 0,0,10";
        TriangleMesh mesh = mesh(road(
                circle.replace("k", "5.5228"),
                "0, 0, 0, 0",
                "closed = true",
                "path_local = true path_joined = true path_interval = 0.5 path_rotation_accurate = " + isAccurate));
        assertThat(volume(mesh)).isCloseTo(2 * Math.PI * 10.5, within(0.1));
        for (int i = 0; i < mesh.vertexCount(); i++) {
            Vec3 vertex = mesh.vertex(i);
            assertThat(Math.abs(Math.hypot(vertex.x(), vertex.z()) - 10.5)).isCloseTo(0.5, within(0.01));
        }
    }

    @Test
    void aMissingPathIsAWarning() throws Exception {
        Cooked cooked = cook(ROOT
                + child("Floor", "CSGBox3D", "")
                + child("Road", "CSGPolygon3D", "mode = 2\npath_node = NodePath('../Gone')"));
        assertThat(cooked.warnings()).singleElement().asString().contains("path is missing", "\"Road\"");
    }

    @Test
    void aMeshIsAnOperandIfItIsClosed() throws Exception {
        String scene = """
                [sub_resource type='BoxMesh' id='box']
                size = Vector3(2, 2, 2)
                [sub_resource type='PlaneMesh' id='sheet']
                size = Vector2(20, 20)
                """ + ROOT
                + child("Block", "CSGMesh3D", "mesh = SubResource('box')")
                + child("Cut", "CSGBox3D", "operation = 2\n" + moved(1, 1, 1))
                + child("Sheet", "CSGMesh3D", "mesh = SubResource('sheet')");
        assertBounds(mesh(scene), -10, -1, -10, 10, 1, 10);
        assertThat(cook(scene).warnings()).isEmpty();
        assertThat(cook(scene + child("Pit", "CSGBox3D", "operation = 2")).warnings())
                .singleElement()
                .asString()
                .contains("neither cuts nor is cut");

        write("project.godot", "[application]\nconfig/features=PackedStringArray('4.4', 'Mobile')\n");
        assertThat(volume(mesh(scene))).isCloseTo(7.875, within(1e-6));
        assertBounds(mesh(scene), -1, -1, -1, 1, 1, 1);
        assertThat(cook(scene).warnings()).singleElement().asString().contains("Godot 4.4", "\"Sheet\"");
    }

    @Test
    void thousandsOfBoxesInOneTreeStayWithinTheLimit() throws Exception {
        StringBuilder scene = new StringBuilder(ROOT);
        for (int i = 0; i < 4900; i++) {
            scene.append(child("B" + i, "CSGBox3D", moved(2 * (i % 70), 0, 2 * Math.floorDiv(i, 70))));
        }
        assertThat(mesh(scene.toString()).triangleCount()).isEqualTo(12 * 4900);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CSGSphere3D   | radial_segments = 1024 rings = 1024                  | limit of 2,000,000 triangles
            CSGCylinder3D | sides = 2                                            | "sides" is 2
            CSGCylinder3D | sides = 65536 cone = true                            | from 3 to 1024
            CSGBox3D      | operation = 3                                        | "operation" is 3
            CSGBox3D      | size = Vector3(1e20, 1, 1)                           | node "A": it reaches past the limit
            CSGPolygon3D  | polygon = PackedVector2Array(0,0, 2,2, 2,0, 0,2)     | node "A": its polygon crosses itself
            CSGPolygon3D  | mode = 2 path_node = NodePath('/root/Level/Path')    | assign it again
            CSGStairs3D   | visible = true                                       | "CSGStairs3D", which is not read
            """)
    void badCsgIsRefusedAtItsPlace(String type, String properties, String message) {
        assertThat(error(ROOT + child("A", type, properties))).contains(message);
    }

    /** Writes a node with its descendants, and returns the cells of an 8 by 8 by 8 grid that they fill. */
    private static BitSet tree(
            Random random, StringBuilder scene, String parent, String name, int operation, int[] origin, int depth) {
        boolean isBox = depth == 2 || random.nextInt(3) > 0;
        int[] low = random.ints(3, 0, 4).toArray();
        int[] size = random.ints(3, 1, 6).toArray();
        int[] twiceCentre = IntStream.range(0, 3).map(i -> 2 * low[i] + size[i]).toArray();
        scene.append("[node name='%s' type='%s' parent='%s']\n"
                        .formatted(name, isBox ? "CSGBox3D" : "CSGCombiner3D", parent))
                .append("use_collision = true\noperation = " + operation + "\n")
                .append("size = Vector3(" + size[0] + ", " + size[1] + ", " + size[2] + ")\n")
                .append(moved(
                        (twiceCentre[0] - origin[0]) / 2.0,
                        (twiceCentre[1] - origin[1]) / 2.0,
                        (twiceCentre[2] - origin[2]) / 2.0));
        BitSet cells = new BitSet();
        for (int cell = 0; isBox && cell < 512; cell++) {
            int[] at = {cell & 7, (cell >> 3) & 7, cell >> 6};
            cells.set(cell, IntStream.range(0, 3).allMatch(i -> at[i] >= low[i] && at[i] < low[i] + size[i]));
        }
        String path = parent.equals(".") ? name : parent + "/" + name;
        for (int left = depth == 2 ? 0 : random.nextInt(6); left > 0; left--) {
            int next = new int[] {0, 0, 0, 1, 2, 2}[random.nextInt(6)];
            BitSet other = tree(random, scene, path, "N" + left, next, twiceCentre, depth + 1);
            if (random.nextInt(8) == 0) {
                scene.append("[node name='N%s' parent='%s']\nvisible = false\n".formatted(left, path));
            } else if (next == 0) {
                cells.or(other);
            } else if (next == 1) {
                cells.and(other);
            } else {
                cells.andNot(other);
            }
        }
        return cells;
    }

    private static String road(String points, String tilts, String curveProperties, String properties) {
        return """
                [sub_resource type='Curve3D' id='curve']
                %s
                _data = {'points': PackedVector3Array(%s), 'tilts': PackedFloat32Array(%s)}
                [node name='Level' type='Node3D']
                [node name='Path' type='Path3D' parent='.']
                curve = SubResource('curve')
                %s[node name='Road' type='CSGPolygon3D' parent='.']
                use_collision = true
                mode = 2
                path_node = NodePath('../Path')
                %s
                """.formatted(curveProperties, points, tilts, moved(0, 7, 0), properties);
    }

    private static String child(String name, String type, String properties) {
        return "[node name='" + name + "' type='" + type + "' parent='.']\n" + properties + "\n";
    }
}
