package citadel.lua;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.logic.GameHost;
import citadel.engine.maps.MapCatalog;
import citadel.engine.settings.EngineSettings;
import citadel.fixtures.Corpus;
import citadel.lua.ScriptedEngine.Client;
import citadel.server.config.SettingsLoader;
import citadel.testing.LuaExamples;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StaticDataTest {
    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @TempDir
    Path folder;

    private Path data;

    @BeforeEach
    void makeFolder() throws Exception {
        data = Files.createDirectory(folder.resolve("data"));
    }

    @Test
    void theManualsExamplePrintsWhatItSays() throws Exception {
        String manual = Files.readString(Corpus.page("static-data.md"));
        Files.writeString(data.resolve("weapons.csv"), manual.replaceFirst("(?s).*```csv\\R(.*?)```.*", "$1"));
        String example = LuaExamples.in(manual).get(0);
        assertThat(run(example)).isNotEmpty().containsExactlyElementsOf(LuaExamples.expectedOutput(example));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,rare,cost\n\"épée, \"\"long\"\"\",false,12",
                "\uFEFF\"name\",\"rare\",\"cost\"\r\n\"épée, \"\"long\"\"\",\"FALSE\",\"12\"\r\n,,\r\n\r\n",
                "\n name , rare,cost\r \"épée, \"\"long\"\"\" , False ,12\u00A0\r",
                "name,rare,cost,\n\"épée, \"\"long\"\"\",false,12,\n",
                "name,rare,cost,,\n\"épée, \"\"long\"\"\",false,12\n",
                ",name,,rare,cost, \n,\"épée, \"\"long\"\"\",,false,12, \n"
            })
    void aTableIsReadTheSameHoweverItWasSaved(String csv) throws Exception {
        Files.writeString(data.resolve("Les armes.CSV"), csv);
        assertThat(run("""
                        local rows = citadel.static_data.load_csv("Les armes.CSV")
                        print(#rows, rows[1].name, rows[1].rare == false, rows[1].cost == 12)
                        """)).containsExactly("1\tépée, \"long\"\ttrue\ttrue");
    }

    @Test
    void onlyPlainNumbersBecomeNumbers() throws Exception {
        Files.writeString(
                data.resolve("a.csv"),
                "v,w\n-7,\n+.5,\n1e3,\n9007199254740993,\n1e999,\nNaN,\n0x10,\n1f,\n\"a\nb\",\n");
        assertThat(run("""
                        local values = {}
                        for i, row in ipairs(citadel.static_data.load_csv("a.csv")) do values[i] = row.v end
                        print(citadel.json.encode(values))
                        """))
                .containsExactly("[-7,0.5,1000,9007199254740993,\"1e999\",\"NaN\",\"0x10\",\"1f\",\"a\\nb\"]");
    }

    @Test
    void aFileIsReadOnceForAllRoomsAndEachCallGivesAFreshTable() throws Exception {
        Path file = Files.writeString(
                Files.createDirectory(data.resolve("rules")).resolve("a.json"),
                "\uFEFF{\"lives\": [3], \"boss\": null}");
        Files.writeString(data.resolve("late.json"), "[]");
        Client client = engine.staticData(data).script("""
                        citadel.static_data.load_json("rules/a.json").lives[1] = 0
                        citadel.on_rpc("load", function(ctx, path)
                          local ok, result = pcall(citadel.static_data.load_json, path)
                          return ok and citadel.json.encode(result) or result
                        end)
                        """).start().guest();
        Files.delete(file);
        client.enter("a");

        assertThat(client.rpc("load", "rules/a.json")).isEqualTo("{\"lives\":[3]}");
        assertThat(client.rpc("load", "late.json"))
                .isEqualTo("static data access denied: late.json must first be loaded by top-level code");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    a.json | 7              | static data schema invalid: a.json: the root
                    a.json | {"a": 1,/}     | invalid JSON static data: a.json: line 2
                    a.csv  | ``             | static data schema invalid: a.csv: line 1: there is no header
                    a.csv  | a,a/1,2        | static data schema invalid: a.csv: line 1: two columns are named 'a'
                    a.csv  | Title,/a,b     | static data schema invalid: a.csv: line 2: column 2 has a value, but no name in the header on line 1
                    a.csv  | a,b/1,2//3/4,5 | invalid CSV static data: a.csv: line 4: it has 1 cells, but the header on line 1 has 2
                    a.csv  | a,b/1,"2/3,4   | invalid CSV static data: a.csv: line 2: a quote is not closed
                    a.csv  | a,b/1,2,       | invalid CSV static data: a.csv: line 2: it has 3 cells, but the header on line 1 has 2
                    a.csv  | a;b/1;2        | invalid CSV static data: a.csv: line 1: the cells are not separated by commas
                    a.csv  | a/é            | invalid CSV static data: a.csv: the text is not UTF-8
                    """)
    void aBadFileIsNamedWithItsLine(String name, String content, String expected) throws Exception {
        Files.writeString(data.resolve(name), content.replace('/', '\n'), ISO_8859_1);
        assertThatThrownBy(() -> run("citadel.static_data.load_%s('%s')".formatted(name.substring(2), name)))
                .hasMessageStartingWith("job.lua:1: " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ../outside.json | static data access denied
                    ./a.json        | static data access denied
                    /a.json         | static data access denied
                    b\\a.json       | static data access denied
                    a.csv           | static data access denied: a.csv does not end in .json
                    link.json       | static data access denied: link.json is a link out
                    missing.json    | static data file not found
                    large.json      | static data file exceeds configured size limit: large.json has 1048577 bytes
                    """)
    void aPathIsHeldToTheFolderAndTheLimit(String path, String expected) throws Exception {
        Files.writeString(data.resolve("a.json"), "[]");
        Files.writeString(data.resolve("large.json"), "[]" + " ".repeat((1 << 20) - 1));
        Files.createSymbolicLink(data.resolve("link.json"), Files.writeString(folder.resolve("outside.json"), "[]"));
        assertThatThrownBy(() -> run("citadel.static_data.load_json([[%s]])".formatted(path)))
                .hasMessageStartingWith("job.lua:1: " + expected);
    }

    @Test
    void theFolderMustBeSetAndExist() throws Exception {
        assertThatThrownBy(() -> Scripts.run(folder, "citadel.static_data.load_csv('a.csv')", MapCatalog.of(), null, 0))
                .hasMessageEndingWith("static data access denied: runtime.static_data_dir is not set");
        Path toml = Files.writeString(
                folder.resolve("citadel.toml"), "runtime.static_data_dir = '%s'".formatted(folder.resolve("none")));
        assertThatThrownBy(() -> SettingsLoader.load(toml, Map.of(), Map.of()))
                .hasMessageContainingAll("citadel.toml:1", "there is no such folder");
    }

    private List<String> run(String source) throws Exception {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        LuaGame.Options options =
                new LuaGame.Options(folder, data, 1 << 20, null, new PrintStream(output, true, UTF_8));
        new Evaluation(Files.writeString(folder.resolve("job.lua"), source), options)
                .run(GameHost.offline(EngineSettings.defaults(), MapCatalog.of()), null, 0);
        return output.toString(UTF_8).lines().toList();
    }
}
