package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON maps, against their XML twins. */
class TmjFileTest extends TiledFolder {
    private static final String JSON = """
            {"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x", "staggerindex": "even",
             "infinite": true, "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16,
             "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16,
               "tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 4, "height": 8, "capsule": true}]}}]}],
             "layers": [
              {"type": "group", "name": "g", "offsetx": 3, "layers": [
               {"type": "tilelayer", "name": "a", "chunks": [
                 {"x": -2, "y": -1, "width": 2, "height": 1, "data": [2684354561, 0]}]},
               {"type": "tilelayer", "name": "collision", "encoding": "base64", "compression": "", "chunks": [
                 {"x": 5, "y": 0, "width": 1, "height": 1, "data": "AgAAAA=="}]}]},
              {"type": "objectgroup", "name": "o", "objects": [
               {"id": 1, "name": "p", "type": "Spawn", "x": 4, "y": 5, "point": true, "properties": [
                 {"name": "team", "type": "int", "value": 2}, {"name": "code", "type": "string", "value": "7"},
                 {"name": "loot", "type": "class", "value": {"rare": true}},
                 {"name": "stops", "type": "list", "value": [{"type": "float", "value": 1.5}]}]}]}]}""";

    private static final String XML = """
            <map orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even' infinite='1'
                 width='4' height='4' tilewidth='16' tileheight='16'>
             <tileset firstgid='1' name='set' tilewidth='16' tileheight='16'>
              <tile id='0'><objectgroup><object width='4' height='8'><capsule/></object></objectgroup></tile></tileset>
             <group name='g' offsetx='3'>
              <layer name='a'><data><chunk x='-2' y='-1' width='2' height='1'>
               <tile gid='2684354561'/><tile/></chunk></data></layer>
              <layer name='collision'><data encoding='csv'><chunk x='5' y='0' width='1' height='1'>2</chunk></data></layer>
             </group>
             <objectgroup name='o'><object id='1' name='p' type='Spawn' x='4' y='5'><properties>
              <property name='team' type='int' value='2'/><property name='code'>7</property>
              <property name='loot' type='class'>
               <properties><property name='rare' type='bool' value='true'/></properties></property>
              <property name='stops' type='list'><item type='float' value='1.5'/></property>
             </properties><point/></object></objectgroup></map>""";

    @Test
    void twinsGiveEqualMaps() throws Exception {
        GameMap map = cookJson("\uFEFF" + JSON);
        assertThat(map).isEqualTo(cookFile(XML).map());
        assertThat(Cooker.cook(write("level.json", JSON), CookOptions.NONE).map())
                .isEqualTo(map);
        assertThat(map.markers().get(0).properties())
                .isEqualTo(Map.of("team", 2.0, "code", "7", "loot.rare", true, "stops.1", 1.5));
    }

    @Test
    void theLayoutOfTiled1Point1IsRead() throws Exception {
        GameMap map = cookJson("""
                {"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
                 "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16,
                   "tiles": {"0": {"objectgroup": {"objects": [{"x": 2, "width": 4, "height": 8}]}}},
                   "tileproperties": {"2": {"citadel_collision": true}}}],
                 "layers": [{"type": "tilelayer", "name": "a", "data": [1, 2, 3, 2]}]}""");
        assertThat(Plan.box(map)).containsExactly(2, 0, 48, 16);
        assertThat(Plan.capArea(map.collision())).isEqualTo(4 * 8 + 16 * 16);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2684354561, 0 | 1 | chunk at -2, -1: its size calls for 2 tiles",
                "2684354561 | 1.5 | data[0] is 1.5, but must be a whole number",
                "\"tilelayer\" | \"voxels\" | type is the text \"voxels\"",
                "\"x\": 4 | \"x\": \"4\" | object 1: x is",
                "\"x\": 4 | \"x\": 4, \"x\": 5 | given twice",
                "\"layers\" | \"strata\" | not a Tiled map"
            })
    void damageIsNamed(String from, String to, String message) {
        assertThatThrownBy(() -> cookJson(JSON.replace(from, to)))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aMistypedValueIsNeverAnUncheckedError() throws Exception {
        int refused = 0;
        for (MatchResult value :
                Pattern.compile("(?<=: )[^\\[{,}]+").matcher(JSON).results().toList()) {
            for (String other : List.of("null", "0", "-1", "1e300", "2147483647", "\"x\"", "[1]", "{}")) {
                try {
                    cookJson(JSON.substring(0, value.start()) + other + JSON.substring(value.end()));
                } catch (MapException e) {
                    assertThat(e.getMessage()).hasLineCount(1);
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
    }

    private GameMap cookJson(String text) throws Exception {
        return Cooker.cook(write("level.TMJ", text), CookOptions.NONE).map();
    }
}
