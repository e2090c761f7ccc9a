package citadel.console.watch;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.engine.maps.LoadedMap;
import citadel.fixtures.Blockout;
import citadel.spatial.Level;
import org.junit.jupiter.api.Test;

class MapTransferTest {
    /** Its name is above the format's limit. */
    private static LoadedMap tooLargeToCook(int width) {
        return new LoadedMap(
                "yard",
                Level.withoutNavigation(new Blockout().floor(0, 0, width, 5, 0).map("x".repeat(70_000))));
    }

    @Test
    void twoMapsThatCannotBeCookedAreNotTakenForOneVersion() {
        LoadedMap held = tooLargeToCook(5);

        var answer = MapTransfer.write(tooLargeToCook(9), MapTransfer.fingerprint(held));

        assertThatThrownBy(() -> MapTransfer.read(answer, "yard", held, "b")).hasMessageContaining("ask that node");
    }
}
