package citadel.cook.tiled;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooker;
import citadel.cook.Formats;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.map.MapException;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encodings, damage and limits. */
class TmxFileTest extends TiledFolder {
    private static final double[] CELL = {32, 48, 48, 64};
    private static final String WALLS = "<layer name='collision' width='4' height='4'>";

    @ParameterizedTest
    @ValueSource(strings = {"", "gzip", "zlib", "zstd"})
    void base64DataMustHoldExactlyTheLayersCells(String compression) throws Exception {
        assertThat(box(TILES + base64(compression, 16))).isEqualTo(CELL);
        refusal(TILES + base64(compression, 15)).hasMessageContainingAll("\"collision\"", "16 tiles", "only 15");
        refusal(TILES + base64(compression, 1_000_000)).hasMessageContainingAll("16 tiles", "has more");
    }

    @Test
    void aMapSavedAsXmlIsKnownByItsRoot() throws Exception {
        String start = "\uFEFF<?xml version='1.0'?><!-- old --><!DOCTYPE map SYSTEM 'map.dtd'>" + MAP;
        Path file = write("level.XML", start + TILES + row("a", 1, 2) + "</map>");
        assertThat(Formats.recognize(file)).containsInstanceOf(TiledFormat.class);
        assertThat(topRow(Cooker.cook(file, CookOptions.NONE))).isEqualTo(".#..");
        assertThat(Formats.recognize(write("cut.xml", start + "<lay"))).isPresent();
        for (String other : List.of(TILES, "<map version='1.0'><node/></map>", "<a>" + MAP, "<!-- -->", "text", "")) {
            assertThat(Formats.recognize(write("other.xml", other))).isEmpty();
        }
    }

    @Test
    void csvAndXmlDataMustHoldExactlyTheLayersCells() throws Exception {
        String tiles = TILES + WALLS + "<data>" + "<tile/>".repeat(14) + "<tile gid='2147483649'/>";
        assertThat(box(tiles + "<tile gid='0'/></data></layer>")).isEqualTo(CELL);
        refusal(tiles + "</data></layer>").hasMessageContaining("only 15");
        refusal(TILES + layer("a", "1,2,3")).hasMessageContaining("only 3");
        refusal(TILES + layer("a", "1,".repeat(17))).hasMessageContaining("has more");
        refusal(TILES + layer("a", "1,x")).hasMessageContaining("layer \"a\": line 2: \"x\" is not a tile number");
        refusal(oneTile("collision", 1)).hasMessageContaining("tile 1 is in no tileset");
    }

    @Test
    void damagedCompressedDataIsRefused() {
        refusal(WALLS + "<data encoding='base64' compression='zlib'>AAAA</data></layer>")
                .hasMessageContaining("damaged");
        refusal(WALLS + "<data encoding='base64' compression='lzma'>AAAA</data></layer>")
                .hasMessageContaining("\"lzma\" is unknown");
    }

    @Test
    void theTextEncodingDoesNotMatter() throws Exception {
        String text = MAP + TILES + oneTile("Mur d'été".replace("'", "&apos;"), 1) + "</map>";
        List<byte[]> files = List.of(
                ("\uFEFF" + text.replace(",", ",\r\n")).getBytes(UTF_8),
                text.getBytes(UTF_16),
                ("<?xml version='1.0' encoding='ISO-8859-1'?>" + text).getBytes(ISO_8859_1));
        for (byte[] bytes : files) {
            Path file = Files.write(folder.resolve("level.tmx"), bytes);
            CookOptions decomposed = new CookOptions(null, null, List.of("Mur d'e\u0301te\u0301"));
            assertThat(Plan.box(Cooker.cook(file, decomposed).map())).isEqualTo(CELL);
        }
    }

    @Test
    void aDoctypeIsPassedOverAndDefinesNothing() throws Exception {
        String body = MAP + TILES + oneTile("collision", 1) + "</map>";
        Path notADtd = write("map.dtd", "<<< reading this would fail");
        assertThat(Plan.box(cookFile("<!DOCTYPE map SYSTEM '" + notADtd.toUri() + "'>" + body)
                        .map()))
                .isEqualTo(CELL);
        for (String entity : List.of("'1'", "SYSTEM '" + write("one.txt", "1").toUri() + "'")) {
            assertThatThrownBy(() ->
                            cookFile("<!DOCTYPE map [<!ENTITY one " + entity + ">]>" + body.replace(",1,", ",&one;,")))
                    .isInstanceOf(MapException.class)
                    .hasMessageContaining("an unknown entity");
        }
    }

    @Test
    void otherKindsOfMapAreRefusedByName() {
        assertThatThrownBy(() -> cookFile(MAP.replace("orthogonal", "round") + SPECK + "</map>"))
                .hasMessageContainingAll("\"round\"", "one of orthogonal");
        assertThatThrownBy(() -> cookFile("<tmx version='1.4'/>")).hasMessageContaining("not a Tiled map");
        assertThatThrownBy(() -> cookFile(MAP.replace("'16'", "'0'") + "</map>"))
                .hasMessageContaining("line 1: tilewidth is \"0\"");
        assertThatThrownBy(() -> cookFile((MAP + SPECK + "</map>").repeat(2)))
                .hasMessageContaining("XML cannot be read");
    }

    @Test
    void nestingLayersCellsAndDistanceAreLimited() throws Exception {
        assertThat(box("<group>".repeat(90) + SPECK + "</group>".repeat(90))).containsExactly(0, 0, 1, 1);
        refusal("<group/>".repeat(10_000) + SPECK).hasMessageContaining("limit of 10000 layers");
        refusal(TILES + SPECK + "<group name='far' offsetx='1e12'>" + oneTile("a", 2) + "</group>")
                .hasMessageContainingAll("\"far/a\"", "pixels from the origin");
        refusal("<group>".repeat(10_000)).hasMessageContaining("limit of 100 elements");
        refusal(base64("zlib", 16).replace("'4'", "'65536'")).hasMessageContaining("limit of 67108864 cells");
    }

    @Test
    void aFileCutShortOrMistypedIsNeverAnUncheckedError() throws Exception {
        String text = MAP
                + tileset("<tileoffset x='1' y='2'/>"
                        + shaped("<object><polygon points='0,0 9,0 4,4 9,9 0,9'/></object>"))
                + base64("gzip", 16) + oneTile("a", 1)
                + objects("collision", "<object gid='1' width='3' height='4' rotation='5'/>") + "</map>";
        for (int length = 0; length < text.length(); length += 3) {
            String start = text.substring(0, length);
            assertThatThrownBy(() -> cookFile(start)).isInstanceOf(MapException.class);
        }
        List<String> values = List.of("", "0", "-1", "1e300", "1e-300", "2147483647", "NaN", "x", "0,0", "&");
        String[] parts = text.split("'", -1);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 500; round++) {
            String[] changed = parts.clone();
            changed[1 + 2 * random.nextInt(parts.length / 2)] = values.get(random.nextInt(values.size()));
            try {
                cookFile(String.join("'", changed));
            } catch (MapException e) {
                assertThat(e.getMessage()).hasLineCount(1);
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 499);
    }

    /** A collision layer with a flipped tile in column 2 of row 3. */
    private static String base64(String compression, int cells) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (compression) {
            case "gzip" -> new GZIPOutputStream(bytes);
            case "zlib" -> new DeflaterOutputStream(bytes);
            case "zstd" -> new ZstdOutputStream(bytes);
            default -> bytes;
        }) {
            out.write(ByteBuffer.allocate(4 * cells)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(4 * 14, 0x80000001)
                    .array());
        }
        return WALLS + "<data encoding='base64' compression='" + compression + "'>\n   "
                + Base64.getMimeEncoder().encodeToString(bytes.toByteArray()) + "\n  </data></layer>";
    }
}
