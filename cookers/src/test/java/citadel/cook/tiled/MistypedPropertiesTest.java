package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MistypedPropertiesTest extends TiledFolder {
    private static String crateWith(String property) {
        return SPECK
                + objects(
                        "props",
                        "<object x='8' y='8' width='4' height='4'>" + SOLID.replace("citadel_collision", property)
                                + "</object>");
    }

    @ParameterizedTest
    @CsvSource({
        "citadel_colision, citadel_collision",
        "Citadel_Heigth, citadel_height",
        "citadelsurface, citadel_surface"
    })
    void aNearMissIsRefused(String typed, String meant) {
        refusal(crateWith(typed)).hasMessageContainingAll(typed, "mistyped " + meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"citadel_weight", "citadel_spawn", "city"})
    void otherNamesAreTheUsersOwn(String name) throws Exception {
        assertThat(cook(crateWith(name)).collision().bounds().max().x()).isEqualTo(1);
    }
}
