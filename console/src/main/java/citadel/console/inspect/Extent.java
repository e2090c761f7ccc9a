package citadel.console.inspect;

import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/** The bounding box of a map's collision and ground. A 2D map's own bounds cover only its walls. */
public final class Extent {
    private Extent() {}

    public static Bounds of(GameMap map) {
        return Stream.of(map.collision(), map.ground())
                .filter(mesh -> mesh.triangleCount() > 0)
                .map(TriangleMesh::bounds)
                .reduce((a, b) -> new Bounds(byAxis(Math::min, a.min(), b.min()), byAxis(Math::max, a.max(), b.max())))
                .orElse(Bounds.EMPTY);
    }

    private static Vec3 byAxis(DoubleBinaryOperator choose, Vec3 a, Vec3 b) {
        return new Vec3(
                choose.applyAsDouble(a.x(), b.x()),
                choose.applyAsDouble(a.y(), b.y()),
                choose.applyAsDouble(a.z(), b.z()));
    }
}
