package citadel.cook.solid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import citadel.cook.solid.Solids.Side;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SolidsTest {
    static Stream<Arguments> solids() {
        return Stream.of(
                Arguments.of(Solids.box(2, 3, 4), 24, 1e-4),
                Arguments.of(Solids.wedge(2, 3, 4), 12, 1e-4),
                Arguments.of(Solids.stairs(2, 3, 4, 4), 2 * (0.75 + 1.5 + 2.25 + 3), 1e-4),
                Arguments.of(Solids.cylinder(1, 3), 3 * Math.PI, 1),
                Arguments.of(Solids.sphere(1), 4 * Math.PI / 3, 2),
                Arguments.of(Solids.capsule(1, 5), 13 * Math.PI / 3, 2));
    }

    @ParameterizedTest
    @MethodSource("solids")
    void isWatertightWithItsVolumeAlsoInAMirror(Solid solid, double volume, double percent) throws MapException {
        for (Solid each : List.of(solid, solid.transformed(new Matrix4d().scale(-1, 1, 1)))) {
            Closed.assertWatertight(each.toMesh());
            assertThat(Closed.volume(each.toMesh())).isCloseTo(volume, withinPercentage(percent));
        }
    }

    @Test
    void wedgesAndStairsRiseTowardsPlusZ() throws MapException {
        for (Solid solid : List.of(Solids.wedge(2, 2, 2), Solids.stairs(2, 2, 2, 4))) {
            assertThat(Closed.winding(solid.toMesh(), new Vec3(0, 0.4, 0.8))).isGreaterThan(0.99);
            assertThat(Closed.winding(solid.toMesh(), new Vec3(0, 0.4, -0.8))).isLessThan(0.01);
        }
    }

    @Test
    void anOpenMeshIsNotWatertight() throws MapException {
        TriangleMesh sheet = TriangleMesh.of(new float[] {0, 0, 0, 1, 0, 0, 0, 0, 1}, new int[] {0, 1, 2});
        assertThatThrownBy(() -> Closed.assertWatertight(sheet)).hasMessageContaining("open edges");
    }

    @Test
    void aWarpedQuadIsCutAlongItsShorterDiagonalOnRequest() {
        Vector3d[] quad = {new Vector3d(-2, 0, 0), new Vector3d(0, 1, 1), new Vector3d(2, 0, 0), new Vector3d(0, 1, -1)
        };
        assertThat(FaceCut.SHORTER_DIAGONAL.triangles(quad).orElseThrow()).containsExactly(1, 2, 3, 1, 3, 0);
        assertThat(FaceCut.EARS.triangles(quad).orElseThrow()).containsExactly(0, 1, 2, 0, 2, 3);
    }

    @Test
    void theCollectorNamesSurfacesAndLeavesOutWhatHasNoArea() throws MapException {
        SolidCollector collector = new SolidCollector();
        collector.add(Solids.box(2, 0, 2), group -> group == Side.TOP ? "ice" : "");
        GameMap map = collector.build("sheet");
        assertThat(map.collision().triangleCount()).isEqualTo(4);
        assertThat(map.surfaces().names()).containsExactly("ice");
        assertThatThrownBy(() -> collector.add(Solids.box(1e39, 1, 1), group -> ""))
                .hasMessageContaining("not at a finite place");
    }
}
