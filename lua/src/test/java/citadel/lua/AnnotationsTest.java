package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.fixtures.Corpus;
import citadel.map.Vec3;
import citadel.server.catalog.CatalogLoader;
import citadel.testing.Kinds;
import citadel.testing.LuaExamples;
import citadel.testing.Page;
import citadel.testing.SyncClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The LuaLS files against the bindings, in both directions. The running server is asked what it has. */
class AnnotationsTest {
    /** The class of an argument whose fields a call checks. What a hook gets or returns is no such argument. */
    private static final Pattern TABLE_OF_OPTIONS = Pattern.compile(
            "citadel\\.\\w+Options|(?<=@param \\S{1,20} \\S{0,20})citadel\\.(RoomSpec|RoomChanges|Sender|HttpRequest)\\b");

    private static Annotations declared;
    private static MapCatalog maps;

    @RegisterExtension
    final ScriptedEngine engine = new ScriptedEngine();

    @TempDir
    Path folder;

    @BeforeAll
    static void read(@TempDir Path levels, @TempDir Path cache) throws IOException {
        declared = new Annotations();
        Files.writeString(levels.resolve("yard.obj"), """
                v -9 0 -9
                v -9 0 9
                v 9 0 9
                v 9 0 -9
                usemtl Grass
                f 1 2 3 4
                """);
        Files.writeString(levels.resolve("yard.toml"), """
                up = "y"
                units_per_meter = 1
                links = [{from = [-5, 0, 0], to = [5, 0, 0]}]
                """);
        Files.copy(Corpus.projectRoot().resolve("maps/courtyard.tmx"), levels.resolve("courtyard.tmx"));
        maps = CatalogLoader.load(levels, cache);
    }

    @Test
    void theyNameEveryMemberOfTheTableAndNoOther() throws Exception {
        List<String> real = Scripts.run(folder, LuaReferenceTest.LIST_MEMBERS, maps, "yard", 0);

        List<String> names = new ArrayList<>(declared.members.keySet());
        names.addAll(declared.fields("citadel"));
        declared.fields("citadel.db").forEach(field -> names.add("db." + field));
        assertThat(names).containsExactlyInAnyOrderElementsOf(real);
    }

    @Test
    void theManualsExampleRunsAndItsClassesExist() throws Exception {
        Page page = Page.read("editor.md");
        String example = page.examples("lua").get(0);
        assertThat(Scripts.run(folder, example, maps, "yard", 0)).isEqualTo(LuaExamples.expectedOutput(example));
        assertThat(Annotations.typesNamedIn(page.text())).isNotEmpty().isSubsetOf(declared.types);
    }

    @Test
    void everyTypeThatIsNamedIsDeclaredAndEachFileIsLua() throws Exception {
        for (String text : declared.texts) {
            assertThat(text).startsWith("---@meta");
            assertThat(Annotations.typesNamedIn(text)).isSubsetOf(declared.types);
            assertThat(Scripts.run(folder, text + "print('read')", maps, "yard", 0))
                    .containsExactly("read");
        }
    }

    @Test
    void everyMemberHasADescription() {
        assertThat(declared.members.values()).allMatch(block -> block.matches("(?s)---[A-Z].*"));
    }

    /** A call lists its fields when it is given a wrong one. Every call gets one, after every kind of leading argument. */
    @Test
    void eachCallTakesExactlyTheOptionsThatItsClassHas() throws Exception {
        List<String> lines = Scripts.run(folder, """
                local at = {1, 0, 1}
                citadel["db.list"], citadel["http.request"] = citadel.db.list, citadel.http.request
                for name, call in pairs(citadel) do
                  local a, b = citadel.spawn_actor{}, citadel.spawn_actor{x = 3}
                  for _, arguments in ipairs{{}, {at}, {at, at}, {a}, {a, at}, {a, b}, {a, {at}}, {a, "k", 1}, {0, 0, 0, "north"}} do
                    arguments[#arguments + 1] = {no_such_field = 1}
                    local _, why = pcall(call, table.unpack(arguments))
                    local fields = tostring(why):match("'no_such_field'; the fields are ([%w_, ]+)")
                    if fields then print(name .. ", " .. fields) end
                  end
                end
                """, maps, "yard", 0);
        Map<String, List<String>> real = new TreeMap<>();
        for (String line : lines) {
            List<String> words = List.of(line.split(", "));
            real.put(words.get(0), words.stream().skip(1).sorted().toList());
        }

        Map<String, List<String>> options = new TreeMap<>();
        declared.members.forEach((name, block) -> TABLE_OF_OPTIONS
                .matcher(block)
                .results()
                .forEach(match -> assertThat(
                                options.computeIfAbsent(name, unused -> declared.fieldNames(match.group())))
                        .as("every overload of %s", name)
                        .isEqualTo(declared.fieldNames(match.group()))));
        assertThat(options).isNotEmpty().isEqualTo(real);
    }

    @Test
    void aRoomSpecHasTheFieldsThatTheServerLists() {
        engine.script("citadel.on_room_create(function() return {no_such_field = 1} end)")
                .start();
        engine.guest().send(Wire.create("any")).expect(Kinds.REJECTED);

        String listed = engine.log().replaceAll("(?s).*the fields are (.*?) hook=.*", "$1");
        assertThat(listed.split(", ")).containsExactlyInAnyOrderElementsOf(declared.fieldNames("citadel.RoomSpec"));
    }

    @Test
    void resultsAndHookArgumentsHaveTheFieldsOfTheirClasses() {
        engine.maps(maps)
                .script("""
                local function show(class, value)
                  local keys = {}
                  for key in pairs(value) do keys[#keys + 1] = key end
                  print(class .. " " .. table.concat(keys, " "))
                end
                citadel.on_match_join(function(match, ctx)
                  local info, crate = citadel.map_info(), citadel.spawn_actor{x = 4}
                  citadel.add_obstacle{center = {0, 1, 3}, size = {4, 2, 1}}
                  citadel.set_physics(crate, {})
                  show("Match", match)
                  show("Context", ctx)
                  show("MapInfo", info)
                  show("Agent", info.agents[1])
                  show("Surface", info.surfaces[1])
                  show("Link", info.links[1])
                  show("Marker", citadel.markers("courtyard", {type = "patrol"})[1])
                  show("Hit", citadel.ground_height({0, 1, 0}, 2))
                  show("Hit", citadel.raycast({0, 1, 0}, {0, 0, 5}))
                  show("Actor", citadel.actor(crate))
                  show("PhysicsState", citadel.physics_state(crate))
                  show("ActorHit", citadel.raycast_actors({4, 5, 0}, {0, -9, 0}))
                end)
                citadel.on_rpc("ask", function(ctx) show("RequestContext", ctx) return "" end)
                citadel.on_message(100, function(ctx) show("MessageContext", ctx) end)
                citadel.before_realtime(function(ctx) show("FrameContext", ctx) end)
                citadel.after_realtime(function(ctx) show("RoutedContext", ctx) end)
                citadel.on_move_rejected(function(ctx, move) show("RefusedMove", move) end)
                citadel.on_shot(function(ctx, shot) show("Shot", shot) end)
                """)
                .set("transport.transform_sync.predicted_authoritative_archetypes", List.of(2))
                .start();

        SyncClient runner = new SyncClient(engine.guest()).enter("yard").announce(1, new Vec3(0, 0, 200));
        runner.connection.send(Wire.frame(100, new byte[0]));
        runner.report(new Vec3(90_000, 0, 200)).rpc("ask", "");
        SyncClient shooter =
                new SyncClient(engine.guest()).enter("yard").subscribe().announce(2, new Vec3(0, 0, -300));
        shooter.shoot(0, new Vec3(0, 100, -300), new Vec3(0, 0, 1));
        shooter.settle();

        List<List<String>> seen =
                engine.printed().stream().map(line -> List.of(line.split(" "))).toList();
        assertThat(seen.stream().map(words -> words.get(0)).distinct()).hasSize(17);
        for (List<String> words : seen) {
            String className = "citadel." + words.get(0);
            assertThat(words.subList(1, words.size()))
                    .as(className)
                    .isSubsetOf(declared.fieldNames(className))
                    .containsAll(declared.fields(className).stream()
                            .filter(field -> !field.endsWith("?"))
                            .toList());
        }
    }
}
