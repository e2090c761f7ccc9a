package citadel.cook.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import citadel.cook.Plan;
import citadel.map.TriangleMesh;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Curves, lines and tangled polygons. */
class TiledShapesTest extends TiledFolder {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "width='200' height='100'><ellipse/> | 15708 | 100 | 50 | 20 | 15",
                "width='200' height='100'><capsule/> | 17854 | 20 | 15 | 5 | 5",
                "width='100' height='200'><capsule/> | 17854 | 1 | 100 | 5 | 5",
                "width='100' height='100'><capsule/> | 7854 | 50 | 50 | 5 | 5",
                "><polyline points='0,0 0,0 30,0 30,40'/> | 72 | 30 | 20 | 20 | 10",
                "width='8'> | 9 | 4 | 0 | 4 | 1",
                "><polygon points='0,0 0,9'/> | 10 | 0 | 4 | 1 | 4",
                "><polygon points='0,0 0,4 0,9'/> | 11 | 0 | 2 | 1 | 2",
                "><polygon points='0,0 8,8 8,0 0,8'/> | 32 | 1 | 4 | 4 | 1",
                "><polygon points='0,0 40,0 40,40 0,40 0,0 30,30'/> | 1642 | 30 | 5 | 45 | 5",
                "><polygon points='0,0 9,0 9,9 0,9 0,0 3,3 3,6 6,6 6,3 3,3'/> | 72 | 1 | 4 | 4 | 4"
            })
    void aShapeHasItsAreaAndLeavesItsGapsFree(
            String shape, double area, double solidX, double solidY, double freeX, double freeY) throws Exception {
        TriangleMesh mesh =
                cook(objects("collision", "<object " + shape + "</object>")).collision();
        assertThat(Plan.volume(mesh) / 16).isCloseTo(area, withinPercentage(1));
        assertThat(Plan.capsOver(mesh, solidX + 0.13, solidY + 0.07)).isOne();
        assertThat(Plan.capsOver(mesh, freeX + 0.13, freeY + 0.07)).isZero();
    }

    @Test
    void aLongTangleIsRefusedByItsId() {
        String points = "0,0 8,8 8,0 0,8 ".repeat(126);
        refusal(objects("collision", "<object id='7'><polygon points='" + points + "'/></object>"))
                .hasMessageContainingAll("object 7", "crosses", "500 corners");
    }
}
