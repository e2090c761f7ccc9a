package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Plan;
import citadel.fixtures.Corpus;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Markers, heights and surfaces. */
class TiledPropertiesTest extends TiledFolder {
    @Test
    void onlyCopiesOfATemplatesPropertiesAreLimited() throws Exception {
        String[] many = IntStream.range(0, 2000).mapToObj(i -> "p" + i).toArray(String[]::new);
        write("t.tx", "<template><object width='8' height='8'>" + props(many) + "</object></template>");
        assertThat(box(objects("collision", "<object template='t.tx'/>".repeat(1001))))
                .containsExactly(0, 0, 8, 8);
        refusal(objects("collision", ("<object template='t.tx'>" + SOLID + "</object>").repeat(1001)))
                .hasMessageContaining("inherit more than the limit of 1000000");
    }

    @Test
    void theManualsExampleIsALowStoneWallAndASpawn() throws Exception {
        String page = Files.readString(Corpus.page("tiled.md"));
        GameMap map = cookFile(page.substring(page.indexOf("<map "), page.indexOf("</map>") + 6))
                .map();
        assertThat(map.bounds()).isEqualTo(new Bounds(new Vec3(32, 0, 0), new Vec3(64, 20, 64)));
        assertThat(map.collision().triangleCount()).isEqualTo(12);
        assertThat(map.surfaces().nameOf(11)).isEqualTo("Stone");
        assertThat(map.markers()).containsExactly(Marker.point("spawn", "", new Vec3(16, 0, 16)));
    }

    @Test
    void pointsAndLabelledObjectsAreMarkers() throws Exception {
        GameMap map = cook(objects("a", """
                <object width='4' height='4'/><object x='1' y='2'><point/></object>
                <object class='Zone' x='100' y='100' width='32' height='16' rotation='90'/>
                <object name='route' x='10' y='10'><polyline points='0,0 -4,6'/></object>""") + objects("collision", "<object name='wall' width='1' height='1'/>"));
        assertThat(map.markers())
                .extracting(Marker::position)
                .containsExactly(new Vec3(1, 0, 2), new Vec3(92, 0, 116), new Vec3(8, 0, 13));
        Marker zone = map.markers().get(1);
        assertThat(zone.type()).isEqualTo("Zone");
        assertThat(zone.size()).isEqualTo(new Vec3(32, 0, 16));
        // Taking +X to +Z is a quarter turn backwards about Y.
        assertThat(zone.rotation().y()).isCloseTo(-0.7071f, within(1e-4f));
        assertThat(zone.rotation().w()).isCloseTo(0.7071f, within(1e-4f));
    }

    @Test
    void aTileObjectInheritsItsClassAndPropertiesFromItsTemplateAndTile() throws Exception {
        write(
                "a.tsx",
                tileset("<tile id='0' type='Chest'>" + props("a", "tile", "b", "tile", "c", "tile") + "</tile>"));
        write(
                "a.tx",
                "<template><tileset firstgid='1' source='a.tsx'/><object gid='1'>"
                        + props("b", "template", "c", "template") + "</object></template>");
        assertThat(cook(SPECK + objects("a", "<object template='a.tx' y='32'>" + props("c", "own") + "</object>"))
                        .markers())
                .containsExactly(new Marker(
                        "",
                        "Chest",
                        new Vec3(8, 0, 24),
                        Marker.Rotation.NONE,
                        new Vec3(16, 0, 16),
                        Map.of("a", "tile", "b", "template", "c", "own")));
    }

    @Test
    void aListOrAClassReplacesTheTemplatesWhole() throws Exception {
        String list = "<property name='stops' type='list'>%s</property>";
        String loot = "<property name='loot' type='class'>%s</property>";
        write(
                "a.tx",
                "<template><object><properties>" + list.formatted("<item value='a'/><item value='b'/>")
                        + loot.formatted(props("gold", "5")) + "<property name='stops.note' value='kept'/>"
                        + "</properties><point/></object></template>");
        Map<String, Map<String, Object>> cases = Map.of(
                list.formatted("<item value='x'/>"),
                Map.of("stops.1", "x", "loot.gold", "5", "stops.note", "kept"),
                list.formatted("") + loot.formatted(props("gems", "1")),
                Map.of("loot.gems", "1", "stops.note", "kept"),
                "<property name='stops' value='none'/>" + loot.formatted(""),
                Map.of("stops", "none", "stops.note", "kept"));
        for (Map.Entry<String, Map<String, Object>> each : cases.entrySet()) {
            String object = "<object template='a.tx'><properties>" + each.getKey() + "</properties></object>";
            assertThat(cook(SPECK + objects("a", object)).markers().get(0).properties())
                    .isEqualTo(each.getValue());
        }
    }

    @Test
    void theNearestHeightAndSurfaceWin() throws Exception {
        String tiles = tileset("<tile id='1'>" + props("citadel_height", "2", "citadel_surface", "Glass") + "</tile>");
        String fence = "<object y='40' width='4' height='4'>" + props("citadel_surface", "") + "</object>";
        GameMap map =
                cook(props("citadel_height", "50") + tiles + "<group name='g'>" + props("citadel_surface", "Stone")
                        + layer("collision", "1,2" + ",0".repeat(14))
                        + objects("collision", props("citadel_height", "7") + fence) + "</group>");
        Map<Double, String> surfaces = new TreeMap<>();
        for (int t = 0; t < map.collision().triangleCount(); t++) {
            if (Plan.normal(map.collision(), t).y() > 0) {
                surfaces.put(
                        map.collision().corner(t, 0).y(),
                        String.valueOf(map.surfaces().nameOf(t)));
            }
        }
        assertThat(surfaces).isEqualTo(Map.of(2.0, "Glass", 7.0, "null", 50.0, "Stone"));
        assertThat(Plan.volume(map.collision())).isCloseTo(256 * 52 + 16 * 7, within(1e-3));
    }

    @Test
    void aBadHeightIsRefusedWithItsPlace() {
        refusal(objects(
                        "collision",
                        "<object id='3' width='1' height='1'>" + props("citadel_height", "0") + "</object>"))
                .hasMessageContainingAll("object 3", "citadel_height is \"0\"");
    }
}
