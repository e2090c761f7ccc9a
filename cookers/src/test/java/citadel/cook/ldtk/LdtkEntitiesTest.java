package citadel.cook.ldtk;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LdtkEntitiesTest extends LdtkFolder {
    @Test
    void aMarkerIsTheBoxRoundThePivot() throws Exception {
        String guard = "{'__identifier': 'Guard', 'iid': 'g1', 'px': [24, 16], '__pivot': [0.25, 1], 'width': 8,"
                + " 'height': 12, " + fields("Name", "'Ada'") + "}";
        String layer = with(entities("Things", guard, entity("Chest", 0)), "'__pxTotalOffsetX': 3");
        GameMap map = cook(project("Free", level("Gate", -100, 200, layer, WALL)), NONE)
                .map();
        assertThat(map.markers().get(0))
                .isEqualTo(new Marker(
                        "Ada",
                        "Guard",
                        new Vec3(-71, 0, 210),
                        Marker.Rotation.NONE,
                        new Vec3(8, 0, 12),
                        Map.of("Name", "Ada", "ldtk_iid", "g1", "ldtk_level", "Gate")));
        assertThat(map.markers().get(1).name()).isEqualTo("Chest");
    }

    @Test
    void aTrueFieldThatIsNamedForCollisionGetsAWarning() throws Exception {
        String project = oneLevel(
                WALL,
                entities("Things", entity("Crate", 1, "isSolid", "true"), entity("Crate", 2, "isSolid", "false")));
        assertThat(row(project, NONE)).isEqualTo("#...");
        assertThat(cook(project, NONE).warnings()).singleElement().asString().contains("solid = [\"isSolid\"]");
        assertThat(row(project, solid("isSolid"))).isEqualTo("##..");
        assertThat(cook(project, solid("isSolid")).warnings()).isEmpty();
    }

    @Test
    void fieldsBecomeProperties() throws Exception {
        String mob = with("{'__identifier': 'Mob', 'px': [0, 0]}", """
                'fieldInstances': [
                  {'__identifier': 'hp', '__value': 3}, {'__identifier': 'boss', '__value': false},
                  {'__identifier': 'none', '__value': null}, {'__identifier': 'loot', '__value': ['Key', null, '7']},
                  {'__identifier': 'patrol', '__value': [{'cx': 2, 'cy': 0}]},
                  {'__identifier': 'friend', '__value': {'entityIid': 'e2', 'levelIid': 'l1'}},
                  {'__identifier': 'icon', '__value': {'tilesetUid': 9, 'x': 1, 'y': 2, 'w': 3, 'h': 4}}]""");
        GameMap map = cook(project("Free", level("A", 100, -32, entities("Things", mob), WALL)), NONE)
                .map();
        assertThat(map.markers().get(0).properties())
                .containsOnly(
                        entry("ldtk_level", "A"),
                        entry("hp", 3.0),
                        entry("boss", false),
                        entry("loot.1", "Key"),
                        entry("loot.3", "7"),
                        entry("patrol.1.x", 140.0),
                        entry("patrol.1.z", -24.0),
                        entry("friend", "e2"),
                        entry("icon.tilesetUid", 9.0),
                        entry("icon.x", 1.0),
                        entry("icon.y", 2.0),
                        entry("icon.w", 3.0),
                        entry("icon.h", 4.0));
    }

    @Test
    void fieldsSetTheScaleTheHeightAndSurfaces() throws Exception {
        String things = entities("Things", entity("Puddle", 2, "citadel_surface", "'Mud'"), entity("Coin", 3));
        String level = with(
                level("A", 0, 0, things, WALL),
                fields("Citadel_units_per_pixel", "0.0625", "citadel_height", "48", "citadel_surface", "'Stone'"));
        String unset = with(level("B", 64, 0), fields("Citadel_units_per_pixel", "null"));
        GameMap map = cook(project("Free", level, unset), NONE).map();
        assertThat(map.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(map.grid()).isEqualTo(new Grid(1, 1));
        assertThat(map.collision().bounds()).isEqualTo(new Bounds(Vec3.ZERO, new Vec3(1, 3, 1)));
        assertThat(map.surfaces().nameOf(0)).isEqualTo("Stone");
        assertThat(map.surfaces().names()).containsExactly("Stone", "Mud");
        assertThat(map.patches().mesh().bounds()).isEqualTo(new Bounds(new Vec3(2, 0, 0), new Vec3(3, 0, 1)));
        assertThat(map.markers().get(0).position()).isEqualTo(new Vec3(2.5, 0, 0.5));
        refusal(project("Free", level, unset.replace("null", "1")), NONE)
                .hasMessageContaining("\"A\" and \"B\" differ in citadel_units_per_pixel");
    }

    @Test
    void badFieldsAreRefusedWithTheirPlace() {
        refusal(oneLevel(entities("Things", entity("Rock", 0, "citadel_collision", "'maybe'"))), NONE)
                .hasMessageContainingAll("level \"A\", layer \"Things\"", "make it a Boolean");
        refusal(oneLevel(entities("Things", entity("Rock", 0, "Citadel_colision", "true"))), NONE)
                .hasMessageContaining("mistyped citadel_collision");
        refusal(project("Free", with(level("A", 0, 0, WALL), fields("citadel_height", "-1"))), NONE)
                .hasMessageContainingAll("level \"A\"", "citadel_height");
    }
}
