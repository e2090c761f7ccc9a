package citadel.bench;

import citadel.fixtures.Blockout;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Collision;
import java.util.Random;

/** Fires rays from inside closed meshes at their edges and vertices, and counts those that get out. */
final class Leaks {
    private static final int MESHES = 10;
    private static final int RINGS = 40;

    private Leaks() {}

    static int count(int rays) {
        Random random = new Random(1);
        int leaks = 0;
        for (int shape = 0; shape < MESHES; shape++) {
            // From the origin out to 20 km, where floats are 2 mm apart.
            Vec3 centre = new Vec3(1, 0.1, -1).times(Math.pow(3, shape) - 1);
            GameMap map = (shape % 2 == 0 ? rock(centre, random) : drum(centre)).map("closed");
            TriangleMesh mesh = map.collision();
            Collision collision = Level.withoutNavigation(map).collision();
            for (int i = 0; i < rays / MESHES; i++) {
                int triangle = random.nextInt(mesh.triangleCount());
                Vec3 from = mesh.corner(triangle, i % 3);
                Vec3 target =
                        from.plus(mesh.corner(triangle, (i + 1) % 3).minus(from).times(i % 2 * random.nextDouble()));
                Vec3 origin = centre.plus(
                        new Vec3(random.nextDouble(-3, 3), random.nextDouble(-3, 3), random.nextDouble(-3, 3)));
                Vec3 outward = target.minus(origin).times(10);
                boolean stopped = collision.raycast(origin, outward) != null
                        && !collision.lineOfSight(origin, origin.plus(outward));
                leaks += stopped ? 0 : 1;
            }
        }
        return leaks;
    }

    private static Blockout drum(Vec3 centre) {
        return new Blockout().pillar(centre.x(), centre.z(), 9.3, 500, 0.1, centre.y() - 4.1, centre.y() + 5.7);
    }

    /** A sphere with a rough surface. */
    private static Blockout rock(Vec3 centre, Random random) {
        Blockout rock = new Blockout();
        for (int ring = 0; ring <= RINGS; ring++) {
            boolean pole = ring == 0 || ring == RINGS;
            for (int step = 0; step < RINGS; step++) {
                double radius = pole ? 10 : random.nextDouble(9, 11);
                double width = pole ? 0 : radius * Math.sin(Math.PI * ring / RINGS);
                double turn = 2 * Math.PI * step / RINGS;
                int here = rock.vertex(
                        centre.x() + width * Math.cos(turn),
                        centre.y() + radius * Math.cos(Math.PI * ring / RINGS),
                        centre.z() + width * Math.sin(turn));
                int next = ring * RINGS + (step + 1) % RINGS;
                if (ring > 0) {
                    rock.triangle(here, next, next - RINGS).triangle(here, next - RINGS, here - RINGS);
                }
            }
        }
        return rock;
    }
}
