package citadel.server.preview;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What stands in a walker's way on one storey, as seen from above. */
final class Section {
    /** The cosine of the least slope that is drawn as a wall. */
    private static final double STEEP = 0.35;

    /** Faces higher than a step. They include ceilings, which the floors are painted over. */
    final List<float[]> solids = new ArrayList<>();
    /** Lines where steep faces pass between a walker's knees and head. */
    final List<float[]> walls = new ArrayList<>();

    private final View view;
    private final Storey storey;
    private final Agent agent;
    private final Set<Long> drawn = new HashSet<>();

    Section(GameMap map, View view, Storey storey) {
        this.view = view;
        this.storey = storey;
        agent = map.agentOrDefault();
        TriangleMesh mesh = map.collision();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            List<Vec3> corners = corners(mesh, triangle);
            if (map.grid() == null) {
                add(corners);
            } else if (corners.stream().allMatch(corner -> corner.y() > 0)) {
                addSolid(corners);
            }
        }
    }

    static List<Vec3> corners(TriangleMesh mesh, int triangle) {
        return List.of(mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2));
    }

    private void add(List<Vec3> corners) {
        Vec3 normal = corners.get(1).minus(corners.get(0)).cross(corners.get(2).minus(corners.get(0)));
        Vec3 centre = Storey.centre(corners);
        double floor = storey.floorAt(centre);
        double lowest = corners.stream().mapToDouble(view::elevation).min().orElseThrow();
        if (Math.abs(view.elevation(normal)) >= STEEP * normal.length()) {
            if (lowest > floor + agent.climb()) {
                addSolid(corners);
            }
            return;
        }
        // The floors on the two sides differ at a ledge, which is a wall to the lower one.
        Vec3 across = view.point(normal.x(), view.depth(normal));
        Vec3 aside = across.times(2 * agent.radius() / across.length());
        floor = Math.min(storey.floorAt(centre.plus(aside)), storey.floorAt(centre.minus(aside)));
        double knee = floor + Math.max(agent.climb(), agent.height() / 8) * 1.1;
        addCut(corners, knee);
        addCut(corners, Math.max(knee, floor + 0.8 * agent.height()));
    }

    private void addSolid(List<Vec3> corners) {
        float[] outline = view.outline(corners);
        if (Outlines.signedArea(outline) != 0) {
            solids.add(outline);
        }
    }

    private void addCut(List<Vec3> corners, double elevation) {
        List<Vec3> ends = new ArrayList<>(2);
        for (int i = 0; i < 3; i++) {
            Vec3 from = corners.get(i);
            Vec3 to = corners.get((i + 1) % 3);
            double here = view.elevation(from) - elevation;
            double there = view.elevation(to) - elevation;
            if ((here < 0) != (there < 0)) {
                ends.add(from.plus(to.minus(from).times(here / (here - there))));
            }
        }
        if (!ends.isEmpty()) {
            float[] line = view.outline(ends);
            if (drawn.add(key(line))) {
                walls.add(line);
            }
        }
    }

    /** Equal for lines that are the same to half a pixel, so that fine detail does not swell the picture. */
    private static long key(float[] line) {
        long key = 0;
        for (float coordinate : line) {
            key = key * 8191 + Math.round(2 * coordinate);
        }
        return key;
    }
}
