package citadel.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.CookOptions;
import citadel.fixtures.Blockout;
import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapSettingsTest {
    private static final GameMap FLOOR =
            new Blockout().floor(0, 0, 1000, 1000, 0).map("floor").withFrame(new Frame(UpAxis.Y, 100));

    @TempDir
    Path folder;

    @Test
    void readsAFileAsWindowsSavesIt() throws Exception {
        MapSettings settings = read("\uFEFFup = \"Z\"\r\nunits_per_meter = 100\r\n[cook]\r\nlayers = ['Murs é']\r\n");

        assertThat(settings.cookOptions()).isEqualTo(new CookOptions(UpAxis.Z, 100.0, List.of("Murs é")));
        assertThat(settings.applyAgent(FLOOR)).isEqualTo(FLOOR);
    }

    @Test
    void agentKeysThatAreLeftOutKeepTheMapsOwn() throws Exception {
        MapSettings settings = read("[agents.default]\nradius = 50\nslope = 30.5");

        assertThat(settings.applyAgent(FLOOR).agent()).isEqualTo(new Agent(50, 180, 40, 30.5));
        assertThat(settings.applyAgent(FLOOR.withAgent(new Agent(1, 9, 2, 3, 4)))
                        .agent())
                .isEqualTo(new Agent(50, 9, 2, 30.5, 4));
    }

    @Test
    void aHeightBelowTheMapsClimbNamesBoth() throws Exception {
        MapSettings settings = read("\n[agents.default]\nheight = 1.8");

        assertThatThrownBy(() -> settings.applyAgent(FLOOR))
                .hasMessageContaining("Level.toml:2: the agent's climb (40.0) must be less than its height (1.8)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "up = 'x' | up is \"x\", but must be \"y\" or \"z\"",
                "units_per_meter = 0 | units_per_meter is 0, but must be a number from 0.001 to 1000000",
                "units_per_metre = 1 | unknown key units_per_metre; did you mean units_per_meter?",
                "radius = 1 | unknown key radius; did you mean agents.default.radius?",
                "agents.default.radius = inf | agents.default.radius is Infinity, but must be a number above 0",
                "agents.default.slope = 90 | agents.default.slope is 90, but",
                "cook.layers = 'Walls' | cook.layers is \"Walls\", but must be a list of names",
                "cook.layers = ['Walls', 2] | cook.layers is a list, but must be a list of names",
                "surfaces.Mud.cost = 4 | surfaces is not supported",
                "[[links]] | links is not supported",
                "[agents.ogre] | agents.ogre is not supported",
                "agents.'big ogre'.radius = 2 | agents.\"big ogre\" is not supported"
            })
    void refusesWhatItCannotApply(String line, String problem) {
        assertThatThrownBy(() -> read(line))
                .isInstanceOfSatisfying(
                        ConfigException.class,
                        failure -> assertThat(failure.problems())
                                .singleElement()
                                .asString()
                                .contains("Level.toml:1: " + problem));
    }

    private MapSettings read(String toml) throws IOException, ConfigException {
        return MapSettings.read(Files.writeString(folder.resolve("Level.toml"), toml));
    }
}
