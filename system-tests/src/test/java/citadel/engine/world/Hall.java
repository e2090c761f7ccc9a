package citadel.engine.world;

import citadel.fixtures.Blockout;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.BakeProgress;
import citadel.spatial.Baker;
import citadel.spatial.Level;

/** A floor 20 metres square, with a wall across it at x = 10 that has a doorway a metre wide in the middle. */
public final class Hall {
    private static final Blockout SHAPES =
            new Blockout().floor(0, 0, 20, 20, 0).box(9.9, 0, 10.1, 9.5, 0, 3).box(9.9, 10.5, 10.1, 20, 0, 3);

    public static final Level Y_UP_METERS = bake(SHAPES.map("hall"));
    public static final Level Z_UP_CENTIMETERS = bake(asInUnreal(SHAPES.mesh()));

    private Hall() {}

    public static Level bake(GameMap map) {
        try {
            return Level.of(map, Baker.bake(map, BakeProgress.NONE));
        } catch (MapException e) {
            throw new IllegalStateException(e);
        }
    }

    private static GameMap asInUnreal(TriangleMesh mesh) {
        Blockout turned = new Blockout();
        for (int i = 0; i < mesh.triangleCount(); i++) {
            for (int corner = 0; corner < 3; corner++) {
                Vec3 point = mesh.corner(i, corner).times(100);
                turned.vertex(point.x(), point.z(), point.y());
            }
            turned.triangle(3 * i, 3 * i + 2, 3 * i + 1);
        }
        return turned.map("unreal").withFrame(new Frame(UpAxis.Z, 100));
    }
}
