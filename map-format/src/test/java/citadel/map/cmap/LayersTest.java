package citadel.map.cmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.LayeredMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Traits;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final Marker SIGN = Marker.point("sign", "interactable", Layers.point(-1, 0, 3));

    private static Layers ledgeAndWater() throws MapException {
        Layers.Builder cells = new Layers.Builder(2, 1);
        cells.set(0, 5, 3, 1, 0x3B, Traits.ledge(Heading.SOUTH) | Traits.wall(Heading.WEST));
        cells.set(1, 0x3FF, 15, 0, 0x52, Traits.WATER | Traits.forced(Heading.NORTH));
        return cells.build(List.of(new Layers.Entity(-1, 0, 3, 0)));
    }

    @Test
    void layersAreStoredApartAsTheManualSays() throws MapException {
        GameMap map = LayeredMap.of("ford", ledgeAndWater(), List.of(SIGN));
        byte[] file = CmapWriter.write(map);

        String section = "00000104 00000032 41800000 41800000 02 00000002 00000001 000503ff 030f 0100 003b0052 00720700"
                + " 00000001 ffffffff 00000000 03 00000000";
        assertThat(HexFormat.of().formatHex(file)).endsWith(section.replace(" ", ""));
        assertThat(CmapReader.read(file)).isEqualTo(map);
    }

    @Test
    void anEntityWithoutItsMarkerIsDamage() throws MapException {
        byte[] file = CmapWriter.write(LayeredMap.of("ford", ledgeAndWater(), List.of()));

        assertThatThrownBy(() -> CmapReader.read(file)).hasMessageContaining("an entity names marker 0");
    }

    @Test
    void aGridPastTheLimitsIsRefused() {
        assertThatThrownBy(() -> new Layers.Builder(1025, 1024)).hasMessageContaining("at most 1048576 cells");
        assertThatThrownBy(() -> new Layers.Builder(0, 1)).hasMessageContaining("from 1 to 4096");
    }

    @Test
    void theWallsCoverEachBlockedCellOnceAndNoOther() throws MapException {
        Random random = new Random(9);
        int side = 24;
        int[] blocked =
                random.ints((long) side * side, 0, 4).map(Integer::signum).toArray();
        Layers.Builder cells = new Layers.Builder(side, side);
        for (int cell = 0; cell < blocked.length; cell++) {
            cells.set(cell, 0, 3, blocked[cell], 0, Traits.NONE);
        }

        float[] corners = LayeredMap.of("maze", cells.build(List.of()), List.of())
                .collision()
                .coordinates();

        int[] covered = new int[blocked.length];
        for (int box = 0; box < corners.length; box += 24) {
            for (int x = (int) corners[box]; x < corners[box + 21]; x += 16) {
                for (int z = (int) corners[box + 2]; z < corners[box + 23]; z += 16) {
                    covered[z / 16 * side + x / 16]++;
                }
            }
        }
        assertThat(covered).isEqualTo(blocked);
    }
}
