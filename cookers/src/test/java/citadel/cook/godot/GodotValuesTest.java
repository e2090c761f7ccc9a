package citadel.cook.godot;

import static citadel.cook.godot.BinaryResource.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values of text and binary files, and the settings of a project. */
class GodotValuesTest extends GodotProject {
    private static final String TEXT = """
            [gd_resource type='Resource' format=4]
            [sub_resource type='BoxShape3D' id='box']
            [resource]
            bytes = PackedByteArray('AP8H')
            cells = PackedInt32Array(-2147483648, 16777217)
            large = 34359742487
            name = &'a'
            path = NodePath('A/B')
            names = PackedStringArray('a', 'b')
            list = Array[ExtResource('9')]([SubResource('box'), null, 0.5,])
            table = Dictionary[Vector2i, Array]({
            Vector2i(1, -2): [true]
            })
            """;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void textAndBinaryGiveTheSameValues(boolean isBinary) throws Exception {
        BinaryResource binary = new BinaryResource();
        Object box = binary.add("BoxShape3D");
        binary.add(
                "Resource",
                "bytes",
                new byte[] {0, -1, 7},
                "cells",
                new int[] {Integer.MIN_VALUE, 16777217},
                "large",
                words(40, 4119, 8),
                "name",
                "a",
                "path",
                new BinaryResource.NodePath("A/B"),
                "names",
                new String[] {"a", "b"},
                "list",
                List.of(box, words(1), 0.5),
                "table",
                Map.of(words(45, 1, -2), List.of(words(2, 1))));
        ProjectLoader project = new ProjectLoader(
                isBinary ? Files.write(folder.resolve("a.res"), binary.plain()) : write("a.tres", TEXT));
        FileSection all = project.level().section("resource");
        assertThat(all.type()).isEqualTo("Resource");
        assertThat(Variants.bytes(all.value("bytes"))).containsExactly(0, -1, 7);
        assertThat(Variants.ints(all.value("cells"))).containsExactly(Integer.MIN_VALUE, 16777217);
        assertThat(all.value("large").whole(0, Long.MAX_VALUE)).isEqualTo((1L << 35) + 4119);
        assertThat(all.value("name").text()).isEqualTo("a");
        assertThat(all.value("path").tagged("NodePath").text()).isEqualTo("A/B");
        assertThat(all.value("names").get(1).text()).isEqualTo("b");
        Value list = all.value("list");
        assertThat(list.size()).isEqualTo(3);
        assertThat(project.resource(list.get(0)).type()).isEqualTo("BoxShape3D");
        assertThat(list.get(1).isPresent()).isFalse();
        assertThat(list.get(2).number()).isEqualTo(0.5);
        assertThat(all.value("table").get("Vector2i(1, -2)").get(0).flag()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PackedByteArray('A')    | not valid Base64
            Vector2(1, 0x10)        | holds "0x10" where a number
            Vector2(1, NaN)         | holds "NaN" where a number
            Vector2(1 2)            | never closed with )
            [1 2]                   | never closed with ]
            {1 2}                   | expected :
            wall                    | "wall" is not a value
            """)
    void aMalformedValueIsRefusedAtItsLine(String value, String message) {
        assertThat(error("[node name='A' type='Node']\na = " + value))
                .startsWith("line 3: ")
                .contains(message);
    }

    @Test
    void overrideCfgWinsOverTheProjectsSettings() throws Exception {
        Path level = write("level.tscn", HEADER);
        write("project.godot", """
                \uFEFF; Engine configuration file.
                config_version=5
                [input]
                jump={
                'events': [Object(InputEventKey,'keycode':32,'script':null)
                ]
                }
                [my add-on]
                tint=#ff8800
                [physics]
                3d/physics_engine='Jolt Physics'
                3d/default_gravity=20.0
                """.replace("\n", "\r\n"));
        write("override.cfg", "[physics]\n3d/default_gravity=5");
        ProjectLoader project = new ProjectLoader(level);
        assertThat(project.setting("physics/3d/physics_engine").text()).isEqualTo("Jolt Physics");
        assertThat(project.setting("physics/3d/default_gravity").number()).isEqualTo(5);
        assertThat(project.setting("input/jump")
                        .get("events")
                        .get(0)
                        .get("keycode")
                        .number())
                .isEqualTo(32);
        assertThat(project.setting("physics/2d/physics_engine").isPresent()).isFalse();

        write("override.cfg", "\n<<<<<<< HEAD\n");
        assertThatThrownBy(() -> new ProjectLoader(level).setting("a"))
                .hasMessageStartingWith("res://override.cfg: line 2");
    }

    @Test
    void anImportFileRefersToResourcesInPlace() throws Exception {
        write("moved.tres", "[gd_resource type='PhysicsMaterial' format=3 uid='uid://ice']\n[resource]");
        write("a.glb.import", "[params]\nold=Resource('res://moved.tres')\nnew=Resource('uid://ice', 'res://a.tres')");
        ProjectLoader project = new ProjectLoader(write("level.tscn", HEADER));
        Document settings = Objects.requireNonNull(project.importFile(folder.resolve("a.glb")));
        for (Value reference : settings.section("params").properties().values()) {
            assertThat(project.resource(reference).type()).isEqualTo("PhysicsMaterial");
        }
        assertThat(settings.section("params").properties()).hasSize(2);
        assertThat(project.importFile(folder.resolve("b.glb"))).isNull();
    }
}
