package citadel.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineSettingsTest {
    @Test
    void changesOnlyTheKeysThatAreGiven() {
        EngineSettings settings = EngineSettings.of(Map.of("limits.rooms", 3, "runtime.tick_hz", 100L));

        assertThat(settings.limits().rooms()).isEqualTo(3);
        assertThat(settings.tickDeadline()).hasMillis(5);
        assertThat(settings.sync()).isEqualTo(EngineSettings.defaults().sync());
    }

    @Test
    void refusesABadValueAndAnUnknownKey() {
        assertThatThrownBy(() -> EngineSettings.of(Map.of("limits.rooms", 0)))
                .hasMessage("limits.rooms must be a whole number from 1 up");
        assertThatThrownBy(() -> EngineSettings.of(Map.of("limits.roms", 3))).hasMessageContaining("limits.roms");
    }
}
