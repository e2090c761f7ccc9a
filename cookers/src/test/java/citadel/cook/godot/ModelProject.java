package citadel.cook.godot;

import citadel.cook.gltf.GltfText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A project with a glTF model. Its one mesh is two triangles, whose hull is a tetrahedron with unit edges. */
abstract class ModelProject extends GodotProject {
    static final String LINK = "[ext_resource type='PackedScene' path='res://platform.glb' id='1']\n";
    static final String INSTANCE = "[node name='Model' parent='.' instance=ExtResource('1')]\n";
    static final String ALONE = LINK + "[node name='Level' type='Node3D']\n" + INSTANCE;

    /** A scene that inherits from the model and adds a unit cube under one of its parts. */
    static String withCubeUnder(String part) {
        return LINK + """
                [sub_resource type='BoxShape3D' id='cube']
                [node name='Level' instance=ExtResource('1')]
                [node name='Body' type='StaticBody3D' parent='%s' index='0']
                [node name='Shape' type='CollisionShape3D' parent='%<s/Body' index='0']
                shape = SubResource('cube')
                """.formatted(part);
    }

    void assertPartAt(String part, double x, double y, double z) throws Exception {
        assertBounds(mesh(withCubeUnder(part)), x - 0.5, y - 0.5, z - 0.5, x + 0.5, y + 0.5, z + 0.5);
    }

    void model(String meshName, String keys) throws IOException {
        write(
                "platform.glb",
                GltfText.file(
                        GltfText.floats(0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0),
                        "'accessors':[{'bufferView':0,'componentType':5126,'count':6,'type':'VEC3'}],'meshes':[{'name':'"
                                + meshName + "','primitives':[{'attributes':{'POSITION':0}}]}]," + keys));
    }

    void settings(String options) throws IOException {
        settings("platform.glb", options);
    }

    void settings(String model, String options) throws IOException {
        write(
                model + ".import",
                "[remap]\nimporter='scene'\npath='res://.godot/imported/model-0a.scn'\n[params]\n" + options + "\n");
    }

    /** Gives the model an imported scene, which is a unit cube. */
    void cache(String model) throws Exception {
        Path file = folder.resolve(model);
        String sum = HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(Files.readAllBytes(file)));
        write(".godot/imported/model-0a.md5", "source_md5='" + sum + "'\ndest_md5='00'\n");
        write(".godot/imported/model-0a.scn", HEADER + CUBE);
    }

    void savedBy(String version) throws IOException {
        write(
                "project.godot",
                "config_version=5\n[application]\nconfig/features=PackedStringArray('" + version + "')\n");
    }
}
