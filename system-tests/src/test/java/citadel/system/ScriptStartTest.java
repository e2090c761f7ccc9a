package citadel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.engine.maps.MapCatalog;
import citadel.server.catalog.CatalogLoader;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the server's settings and folders decide whether a script runs and a room opens. */
class ScriptStartTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void aRequiredScriptThatIsMissingRefusesRooms() {
        TestClient client = server.set("runtime.require_script", true).start().guest();
        assertThat(client.send(Wire.create("a")).next().refusal()).isEqualTo("game script unavailable");
    }

    @Test
    void aDisabledScriptIsNotRun() {
        TestClient client = server.set("runtime.enabled", false)
                .script("error('ran')")
                .start()
                .guest();
        assertThat(client.failingRpc("x", "")).isEqualTo("RPC runtime not available");
    }

    @Test
    void aScriptThatFailsToLoadStopsTheStart() {
        for (String source : List.of("\nlocal x = = 1", "\nerror('no')")) {
            assertThatThrownBy(server.script(source)::start).hasMessageContaining("main.lua:2:");
        }
    }

    @Test
    void aMainScriptInAnotherLetterCaseIsNotPassedOver() {
        assertThatThrownBy(server.scriptFile("Main.lua", "error('Main.lua ran')")::start)
                .hasMessageContaining("Main.lua");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noRoomIsMadeWithoutWallsOnALevelThatFailedToLoad(boolean scripted, @TempDir Path maps, @TempDir Path cache)
            throws IOException {
        Files.writeString(maps.resolve("keep.tmj"), "{");
        server.maps(CatalogLoader.load(maps, cache)).script("").set("runtime.enabled", scripted);
        TestClient client = server.start().guest();

        assertThat(client.send(Wire.create("keep")).next().refusal())
                .isEqualTo("the server has not loaded the room's map");
        client.enter("a level that only the clients have");
    }

    @Test
    void norOnOneThatIsStillBeingCopiedIn(@TempDir Path maps, @TempDir Path cache) throws IOException {
        server.mapsFolder(maps, cache).start();
        MapCatalog before = server.catalog().current();
        Files.createFile(maps.resolve("keep.obj"));
        await().until(() -> server.catalog().current() != before);

        assertThat(server.guest().send(Wire.create("keep")).next().refusal())
                .isEqualTo("the server has not loaded the room's map");
    }

    @Test
    void theSettingsGiveTheScriptItsStaticDataAndLimitItsSize(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("small.json"), "[3]");
        Files.writeString(data.resolve("large.json"), "[]" + " ".repeat((1 << 20) - 1));
        server.set("runtime.static_data_dir", "'" + data + "'").script("""
                print(citadel.static_data.load_json("small.json")[1])
                print(select(2, pcall(citadel.static_data.load_json, "large.json")))
                """).start();

        assertThat(server.printed())
                .hasSize(2)
                .startsWith("3")
                .last()
                .asString()
                .contains("large.json has 1048577 bytes");
    }
}
