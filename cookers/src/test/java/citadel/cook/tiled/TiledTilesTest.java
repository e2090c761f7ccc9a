package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the collision of tiles and tile objects lies, and the files that it comes from. */
class TiledTilesTest extends TiledFolder {
    private static final String CORNER = shaped("<object width='4' height='8'/>");
    private static final String TILE_OBJECT = "<object id='5' gid='1' x='100' y='100' width='32' height='16'/>";

    @ParameterizedTest
    @CsvSource({
        "0x00000001, 0, 0",
        "0x80000001, 12, 0",
        "0x40000001, 0, 8",
        "0xC0000001, 12, 8",
        "0x10000001, 0, 0",
        "0x20000001, 0, 0",
        "0xA0000001, 8, 0",
        "0x60000001, 0, 12",
        "0xE0000001, 8, 12"
    })
    void flipsMoveATilesShapes(long gid, int x, int y) throws Exception {
        boolean turned = (gid & 0x20000000) != 0;
        assertThat(box(tileset(CORNER) + oneTile("Decor", gid)))
                .containsExactly(32 + x, 48 + y, 32 + x + (turned ? 8 : 4), 48 + y + (turned ? 4 : 8));
    }

    @Test
    void aLargeTileStandsOnItsCellAndMovesWithItsOffset() throws Exception {
        String large = tileset("<tileoffset x='4' y='-2'/>" + CORNER)
                .replace("tilewidth='16' tileheight='16'", "tilewidth='32' tileheight='48'");
        assertThat(box(large + oneTile("collision", 1))).containsExactly(36, 14, 68, 62);
        assertThat(box(large + oneTile("collision", 0x20000001))).containsExactly(36, 30, 84, 62);
        assertThat(box(large + oneTile("Decor", 1))).containsExactly(36, 14, 40, 22);
    }

    @Test
    void aTileOfAnImageCollectionHasItsOwnSizeUnlessDrawnAtTheGrids() throws Exception {
        String images = tileset("<tile id='0'><image source='a.png' width='64' height='32'/>" + SOLID + "</tile>");
        String tile = oneTile("Decor", 1);
        assertThat(box(images + tile)).containsExactly(32, 32, 96, 64);
        assertThat(box(images.replace("id='0'", "id='0' width='8' height='4'") + tile))
                .containsExactly(32, 60, 40, 64);
        refusal(images.replace(" width='64' height='32'", "") + tile).hasMessageContaining("no stated size");
        String fitted = images.replace("name='set'", "tilerendersize='grid'");
        assertThat(box(fitted + tile)).containsExactly(32, 48, 48, 64);
        assertThat(box(fitted.replace("firstgid", "fillmode='preserve-aspect-fit' firstgid") + tile))
                .containsExactly(32, 52, 48, 60);
    }

    @Test
    void theShapesOfASolidTileCountOnlyWhereTheyStickOut() throws Exception {
        String round = "<object width='16' height='16'><ellipse/></object>";
        assertThat(box(tileset(shaped(round + "<object x='8' width='12' height='4'/>")) + oneTile("collision", 1)))
                .containsExactly(32, 48, 52, 64);
    }

    @Test
    void shapesOnAnIsometricGridAreProjectedOntoTheFootOfTheImage() throws Exception {
        String grid = "<grid orientation='isometric' width='16' height='8'/>";
        assertThat(box(tileset(grid + CORNER) + oneTile("Decor", 1))).containsExactly(32, 56, 44, 62);
    }

    @Test
    void aTileObjectIsAnchoredTurnedAndScaledAsTiledDrawsIt() throws Exception {
        assertThat(box(TILES + objects("collision", TILE_OBJECT))).containsExactly(100, 84, 132, 100);
        assertThat(box(TILES + objects("collision", TILE_OBJECT.replace("/>", " rotation='90'/>"))))
                .containsExactly(100, 100, 116, 132);
        String centred = tileset(CORNER).replace("name='set'", "objectalignment='center'");
        assertThat(box(centred + objects("Props", TILE_OBJECT))).containsExactly(84, 92, 92, 100);
        assertThat(box(centred + objects("collision", TILE_OBJECT))).containsExactly(84, 92, 92, 100);
        assertThat(box(centred.replace("center", "topright")
                        + objects("Props", TILE_OBJECT.replace("'1'", "'2147483649'"))))
                .containsExactly(92, 100, 100, 108);
        assertThat(box(TILES + objects("Props", "<object gid='2' x='5' y='20'/>")))
                .containsExactly(5, 4, 21, 20);
    }

    @Test
    void anInstanceBeatsItsTemplateWhichBeatsItsTile() throws Exception {
        write("sets/a.tsx", tileset("<tile id='2'>" + SOLID + "</tile>").replace("firstgid='1'", ""));
        String template = "<template><tileset firstgid='1' source='../sets/a.tsx'/>"
                + "<object gid='3' width='32' height='16'>%s</object></template>";
        write("things/on.tx", template.replace("%s", ""));
        write("things/off.tx", template.replace("%s", NOT_SOLID));
        String start = tileset("") + "<tileset firstgid='65' source='sets\\a.tsx'/>" + SPECK;
        String on = "<object x='100' y='100' template='things/on.tx'";
        String off = on.replace("on.tx", "off.tx");
        assertThat(box(start + objects("Props", on + "/>"))).containsExactly(0, 0, 132, 100);
        assertThat(box(start + objects("Props", on + " gid='67' width='8'/>"))).containsExactly(0, 0, 108, 100);
        assertThat(box(start + objects("Props", on + " gid='3'/>"))).containsExactly(0, 0, 1, 1);
        assertThat(box(start + objects("Props", off + "/>"))).containsExactly(0, 0, 1, 1);
        assertThat(box(start + objects("Props", off + ">" + SOLID + "</object>")))
                .containsExactly(0, 0, 132, 100);
    }

    @Test
    void jsonTilesetsAndTemplatesAreRead() throws Exception {
        write("a.TSJ", """
                \uFEFF{"name": "set", "tilewidth": 32, "tileheight": 48, "tileoffset": {"x": 4, "y": -2}, "tiles": [
                  {"id": 0, "objectgroup": {"objects": [{"x": 1, "y": 1,
                    "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 8}]}]}},
                  {"id": 1, "properties": [{"name": "citadel_collision", "type": "bool", "value": true}]},
                  {"id": 2, "objectgroup": {"objects": [{"id": 9, "width": 4, "height": 4, "ellipse": true}]}}]}
                """);
        write("a.tj", """
                {"tileset": {"firstgid": 1, "source": "a.TSJ"}, "object": {"gid": 2, "width": 32, "height": 48}}
                """);
        String link = "<tileset firstgid='1' source='a.TSJ'/>";
        assertThat(box(link + oneTile("Decor", 1))).containsExactly(37, 15, 41, 23);
        assertThat(box(link + oneTile("Decor", 2))).containsExactly(36, 14, 68, 62);
        assertThat(box(objects("Props", "<object template='a.tj' x='32' y='64'/>")))
                .containsExactly(36, 14, 68, 62);
        assertThat(box(link + oneTile("Decor", 3))).containsExactly(36, 14, 40, 18);
        write("a.TSJ", "{\n\"tilewidth\": ");
        refusal(link + oneTile("Decor", 1))
                .hasMessageContaining("tileset \"a.TSJ\": line 2, column 14: the JSON cannot be read");
    }

    @Test
    void aMissingTilesetMattersOnlyIfItIsUsed() throws Exception {
        String tilesets = TILES + "<tileset firstgid='9' source='gone.tsx'/>";
        assertThat(box(tilesets + oneTile("Decor", 2))).containsExactly(32, 48, 48, 64);
        refusal(tilesets + oneTile("Decor", 9) + SPECK).hasMessageContainingAll("\"Decor\"", "\"gone.tsx\" is missing");
    }

    @Test
    void aMissingOrCircularTemplateIsRefused() throws Exception {
        String instance = "<object id='4' template='a.tx'/>";
        refusal(objects("Props", instance) + SPECK)
                .hasMessageContainingAll("\"Props\"", "object 4", "\"a.tx\" is missing");
        write("a.tx", "<template>" + instance + "</template>");
        refusal(objects("Props", instance) + SPECK).hasMessageContaining("more than 8 deep");
    }

    @Test
    void onlyRegularLocalFilesAreRead() throws Exception {
        Object[][] links = {{write("a.tsx", tileset("")).toUri(), "local disk"}, {".", "a folder"}};
        for (Object[] link : links) {
            refusal("<tileset firstgid='1' source='" + link[0] + "'/>" + oneTile("collision", 1))
                    .hasMessageContaining((String) link[1]);
        }
    }
}
