package citadel.cook.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import citadel.map.MapException;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class ValueTest {
    private static final JsonReader JSON = new JsonReader(1 << 20, 5000, "fix it");
    private static final Value.Source SCENE = new Value.Source("a.tscn", "fix it", false);

    private static Value json(String text) throws Exception {
        return JSON.read(new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8)));
    }

    private static void refused(String message, Executable reading) {
        assertEquals(message, assertThrows(MapException.class, reading).getMessage());
    }

    private static void refusedWith(String part, Executable reading) {
        String message = assertThrows(MapException.class, reading).getMessage();
        assertTrue(message.contains(part), message);
    }

    @Test
    void readsEachType() throws Exception {
        Value root = json("\uFEFF{'t': 'é', 'n': 2.0, 'id': 9007199254740993, 'on': true, 'list': [1, 2, 3]}");
        assertEquals(List.of("t", "n", "id", "on", "list"), root.keys());
        assertEquals("é", root.get("t").text());
        assertEquals(2, root.get("n").integer(2, 2));
        assertEquals(9007199254740993L, root.get("id").whole(0, Long.MAX_VALUE));
        assertTrue(root.get("on").flag());
        assertArrayEquals(new int[] {1, 2, 3}, root.get("list").integers(1, 3));
        assertArrayEquals(new float[] {1, 2, 3}, root.get("list").floats(3));
        assertArrayEquals(new double[] {1, 2, 3}, root.get("list").vector(0, 0, 0));
        assertEquals(
                List.of("1", "2", "3"),
                root.get("list").items().stream().map(Value::asText).toList());
    }

    @Test
    void aFallbackStandsInOnlyForWhatIsAbsent() throws Exception {
        Value root = json("{'none': null, 'n': '7'}");
        assertFalse(root.has("none"));
        assertEquals(4, root.get("none").get("deeper").get(3).number(4));
        assertEquals(List.of(), root.get("other").items());
        refused(
                "n is the text \"7\", but must be a finite number; fix it",
                () -> root.get("n").number(4));
        refused("none is missing; fix it", () -> root.get("none").required());
        refused(
                "none is missing, but must be text; fix it",
                () -> root.get("none").text());
    }

    @Test
    void anErrorGivesThePathAndWhatIsThere() throws Exception {
        Value root = json("{'a': [{'w': 1.5, 'two\\nlines': [1e999], 'big': 1e30}]}");
        Value item = root.get("a").get(0);
        refused(
                "a[0].w is 1.5, but must be a whole number from 0 to 9; fix it",
                () -> item.get("w").integer(0, 9));
        refused(
                "a[0].\"two lines\"[0] is Infinity, but must be a finite number; fix it",
                () -> item.get("two\nlines").numbers());
        refused(
                "a is a list of 1, but must be keys with values; fix it",
                () -> root.get("a").get("w"));
        refused(
                "a is a list of 1, but must be a list of 2 numbers; fix it",
                () -> root.get("a").numbers(2));
        refused("the file is keys with values, but must be a list; fix it", root::items);
        refusedWith("whole number", () -> item.get("big").whole(0, Long.MAX_VALUE));
        assertEquals(
                "a[0] \"Wall\".w: no", item.named("Wall").get("w").problem("no").getMessage());
        Value deep = root;
        for (char key = 'b'; key <= 'k'; key++) {
            deep = deep.get(String.valueOf(key));
        }
        assertEquals("...d.e.f.g.h.i.j.k", deep.path());
    }

    @Test
    void aParserGivesLinesTagsAndPackedArrays() throws Exception {
        float[] points = {1, 2, 3, 4};
        int[] cells = {0, 7};
        Map<String, Object> fields = Map.of(
                "points", new Value.Node(points, "PackedVector2Array", 5, 2), "cells", cells, "holes", new float[] {
                    Float.NaN
                });
        Value root = Value.of(new Value.Node(fields, "", 3, 0), SCENE);
        assertSame(points, root.get("points").tagged("PackedVector2Array").floats(2));
        assertSame(cells, root.get("cells").integers(0, 7));
        assertEquals(3, root.get("points").get(2).number());
        refused(
                "a.tscn: line 5, column 2: points is \"PackedVector2Array\" with a list of 4, but must be of the type"
                        + " Color; fix it",
                () -> root.get("points").tagged("Color"));
        refusedWith(
                "points has 4 numbers, not a multiple of 3",
                () -> root.get("points").floats(3));
        refusedWith(
                "a.tscn: line 3: cells[1] is 7, but", () -> root.get("cells").integers(0, 6));
        refusedWith("holes[0] is NaN", () -> root.get("holes").floats(1));
    }

    @Test
    void untypedTextMaySpellANumberOrABoolean() throws Exception {
        Value root = Value.of(List.of(" -1.5e1 ", "0", "True", "1f"), new Value.Source("", "", true));
        assertEquals(-15, root.get(0).integer(-20, 0));
        assertFalse(root.get(1).flag());
        assertTrue(root.get(2).flag());
        refused(
                "x is \"1f\", but must be a finite number",
                () -> root.get(3).called("x").number());
        refusedWith("true or false", () -> root.get(3).flag());
    }

    @Test
    void badJsonIsRefusedWithItsCause() throws Exception {
        refusedWith("the key \"a\" is given twice); fix it", () -> json("{'a': 1, 'a': 2}"));
        refusedWith("line 2, column 1: the JSON cannot be read (more text follows", () -> json("{}\n{}"));
        refusedWith("cut short", () -> json("{'a': [1"));
        refusedWith("limit of 5000 tokens", () -> json("[" + "1,".repeat(5000) + "1]"));
        refusedWith("more than 1000 deep", () -> json("[".repeat(1001)));
        refusedWith("too long", () -> json("1".repeat(2000)));
        assertFalse(json(" ").isPresent());
    }

    @Test
    void aLinkedFileIsNamedInEveryError(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("set.json");
        refusedWith("the set: there is no such file", () -> JSON.readLinked(file, "the set"));
        Files.writeString(file, "{}");
        refused(
                "the set: w is missing; fix it",
                () -> JSON.readLinked(file, "the set").get("w").required());
        Files.writeString(file, " ".repeat((1 << 20) + 1));
        refusedWith("above the limit of 1 MiB", () -> JSON.read(file));
    }
}
