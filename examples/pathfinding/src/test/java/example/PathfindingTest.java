package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import citadel.map.MapException;
import citadel.map.Vec3;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The expected values come from the geometry in yard.obj, and from the default agent's radius of 0.3 m. */
class PathfindingTest {
    @Test
    void thePathGoesAroundTheWallAndTheRayStopsAtIt() throws MapException {
        List<String> lines = run();

        assertEquals("walk to 18.00 0.00 2.00", lines.get(lines.size() - 2));
        assertEquals("ray hits 9.50 1.60 2.00", lines.get(lines.size() - 1));

        double length = 0;
        Vec3 last = new Vec3(2, 0, 2);
        for (String line : lines.subList(0, lines.size() - 1)) {
            String[] words = line.split(" ", -1);
            Vec3 point =
                    new Vec3(Double.parseDouble(words[2]), Double.parseDouble(words[3]), Double.parseDouble(words[4]));
            assertEquals(0, point.y(), "the path stays on the floor");
            if (last.x() < 10 && point.x() >= 10) {
                double z = last.z() + (point.z() - last.z()) * (10 - last.x()) / (point.x() - last.x());
                assertTrue(z >= 7.3, "the path passes the end of the wall at z = " + z);
            }
            length += last.distanceTo(point);
            last = point;
        }
        // A walker with no width would go by the wall's two corners, (9.5, 7) and (10.5, 7).
        double shortest = 2 * Math.hypot(7.5, 5) + 1;
        assertTrue(length > shortest && length < 1.05 * shortest, "the path is " + length + " m long");
    }

    private static List<String> run() throws MapException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            Pathfinding.main(new String[0]);
        } finally {
            System.setOut(console);
        }
        return printed.toString(StandardCharsets.UTF_8).lines().toList();
    }
}
