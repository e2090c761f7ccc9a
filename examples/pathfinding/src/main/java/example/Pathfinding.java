package example;

import citadel.cook.Cooker;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Loads a level, and prints a path and a ray between two points on opposite sides of its wall. */
public final class Pathfinding {
    public static void main(String[] args) throws MapException {
        GameMap map = Cooker.cook(Path.of("yard.obj")).map();
        Level level = Level.bake(map);

        Vec3 start = new Vec3(2, 0, 2);
        Vec3 goal = new Vec3(18, 0, 2);
        Navigator navigator = Objects.requireNonNull(level.navigator(), "nothing is walkable");
        PathResult result = navigator.findPath(start, goal, false);
        if (result instanceof PathResult.Route route) {
            route.points().forEach(point -> print("walk to", point));
        } else {
            System.out.println("no path: " + result);
        }

        Vec3 eyes = start.plus(new Vec3(0, 1.6, 0));
        Hit hit = level.collision().raycast(eyes, goal.minus(start));
        if (hit != null) {
            print("ray hits", hit.point());
        }
    }

    private static void print(String label, Vec3 point) {
        System.out.printf(Locale.ROOT, "%s %.2f %.2f %.2f%n", label, point.x(), point.y(), point.z());
    }
}
