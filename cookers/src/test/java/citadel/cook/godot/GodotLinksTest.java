package citadel.cook.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.SceneTree;
import citadel.cook.io.LevelFiles;
import citadel.map.TriangleMesh;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** How files and nodes are found after they were renamed or moved, and which files are watched. */
class GodotLinksTest extends GodotProject {
    /** The body was called Body and lay directly under the root when the levels below were saved. */
    private static final String WALL = HEADER + """
            [sub_resource type='BoxShape3D' id='cube']
            [node name='Wall' type='Node3D' unique_id=100]
            [node name='Group' type='Node3D' parent='.' unique_id=150]
            [node name='Renamed' type='StaticBody3D' parent='Group' unique_id=200]
            [node name='Shape' type='CollisionShape3D' parent='Group/Renamed' unique_id=300]
            shape = SubResource('cube')
            """;

    private static final String INSTANCE = """
            [ext_resource type='PackedScene' path='%s' id='1']
            [node name='Level' type='Node3D' unique_id=1]
            [node name='Wall' parent='.' unique_id=2 instance=ExtResource('1')]
            """;

    private static final String LEVEL = INSTANCE.formatted("res://wall.tscn");

    @Test
    void anOverrideFollowsTheIdOfARenamedNode() throws Exception {
        write("wall.tscn", WALL);
        assertCubeAt(50, mesh(LEVEL + "[node name='Body' parent='Wall' index='0' unique_id=200]\n" + moved(50, 0, 0)));
        assertCubeAt(0, mesh(LEVEL + "[node name='Body' parent='Wall' unique_id=201]\n" + moved(50, 0, 0)));
        String inherited = "[ext_resource path='res://wall.tscn' id='1']\n[node name='L' instance=ExtResource('1')]\n";
        assertCubeAt(50, mesh(inherited + "[node name='Body' parent='.' unique_id=200]\n" + moved(50, 0, 0)));
    }

    @Test
    void aNameWinsOverAnId() throws Exception {
        write("wall.tscn", WALL);
        String override = "[node name='Group' parent='Wall' unique_id=300]\n" + moved(5, 0, 0);
        assertCubeAt(8, mesh(LEVEL + override + "[node name='Shape' parent='Wall/Group/Renamed']\n" + moved(3, 0, 0)));
    }

    @Test
    void aParentIsFoundByItsIdsThroughNestedAndInheritedScenes() throws Exception {
        write("wall.tscn", WALL);
        write("base.tscn", HEADER + LEVEL);
        write(
                "room.tscn",
                HEADER + "[ext_resource path='base.tscn' id='1']\n[node name='R' instance=ExtResource('1')]");
        // The id 2 stands for one node in the level, and for another in the room.
        String parent = "parent='Wall/Old/Body' parent_id_path=PackedInt32Array(2, 2, 200)";
        var map = cook(INSTANCE.formatted("res://room.tscn")
                        + "[node name='Form' " + parent + " unique_id=300]\n" + moved(7, 0, 0)
                        + "[node name='Start' type='Marker3D' " + parent + "]\n" + moved(0, 2, 0))
                .map();
        assertCubeAt(7, map.collision());
        assertThat(map.markers().get(0).position().y()).isEqualTo(2);
    }

    @Test
    void anIdInAnotherInstanceIsNotTaken() throws Exception {
        write("wall.tscn", WALL);
        write("empty.tscn", HEADER + "[node name='Empty' type='Node3D']");
        assertCubeAt(0, mesh("[ext_resource path='res://empty.tscn' id='2']\n" + LEVEL + """
                [node name='Other' parent='.' instance=ExtResource('2')]
                [node name='Body' parent='Other' unique_id=200]
                """ + moved(50, 0, 0)));
    }

    @Test
    void aNodeGoesToItsIndexAmongItsSiblings() throws Exception {
        write("wall.tscn", WALL);
        SceneNode root = new SceneTree(new ProjectLoader(write("level.tscn", HEADER + LEVEL + """
                [node name='First' type='Node' parent='Wall' index='0']
                [node name='Second' type='Node' parent='Wall' index='1']
                [node name='Last' type='Node' parent='Wall' index='9']
                """))).level();
        assertThat(Objects.requireNonNull(root.child("Wall")).children())
                .extracting(SceneNode::name)
                .containsExactly("First", "Second", "Group", "Last");
    }

    @Test
    void aPathMatchesInAnyLetterCaseIfOnlyOneFileDoes() throws Exception {
        write("Parts/Wall.tscn", WALL);
        assertCubeAt(0, mesh(INSTANCE.formatted("res://parts/WALL.tscn")));
        assertCubeAt(0, mesh(INSTANCE.formatted("../PARTS/wall.tscn")));
        assumeFalse(Files.exists(folder.resolve("parts")));
        write("Parts/wall.tscn", WALL + moved(4, 0, 0));
        assertCubeAt(4, mesh(INSTANCE.formatted("res://parts/wall.tscn")));
        assertThat(error(INSTANCE.formatted("res://parts/WALL.tscn"))).contains("which is missing");
    }

    @Test
    void everyFileThatIsLookedForIsReported() throws Exception {
        write("new/wall.tscn", WALL.replace("format=3", "format=3 uid='uid://wall'"));
        write("Shapes/rock.tres", "[gd_resource type='BoxShape3D' format=2]\n[resource]");
        write("door.gd", "extends Node3D");
        write("door.gd.uid", "uid://door");
        Path level = write("levels/level.tscn", HEADER + """
                [ext_resource uid='uid://wall' path='res://wall.tscn' id='1']
                [ext_resource path='res://shapes/rock.tres' id='2']
                [ext_resource uid='uid://door' path='res://door.gd' id='3']
                [ext_resource path='res://gone.gd' id='4']
                """ + CUBE + """
                shape = ExtResource('2')
                [node name='Wall' parent='.' instance=ExtResource('1')]
                script = ExtResource('3')
                [node name='Other' type='Node3D' parent='.']
                script = ExtResource('4')
                """);
        Path root = folder.toRealPath();
        List<String> reported = new ArrayList<>();
        LevelFiles.reportingLinks(
                file -> reported.add(
                        root.relativize(file.normalize()).toString().replace('\\', '/')),
                () -> cook(level));
        assertThat(reported)
                .contains("levels/project.godot", "project.godot", "override.cfg", "wall.tscn", "new/wall.tscn")
                .contains("shapes/rock.tres", "door.gd", "door.gd.uid", "gone.gd")
                .anyMatch(file -> file.equals("Shapes/rock.tres") || Files.exists(root.resolve("shapes")));
    }

    private static void assertCubeAt(double x, TriangleMesh mesh) {
        assertBounds(mesh, x - 0.5, -0.5, -0.5, x + 0.5, 0.5, 0.5);
    }
}
