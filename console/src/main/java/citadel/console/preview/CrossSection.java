package citadel.console.preview;

import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What stands in a walker's way on one storey, as seen from above. */
final class CrossSection {
    /** The cosine of the least slope that is drawn as a wall. */
    private static final double STEEP = 0.35;

    /** Faces higher than a step. They include ceilings, which the floors are painted over. */
    final List<float[]> solids = new ArrayList<>();
    /** Lines where steep faces pass between a walker's knees and head. */
    final List<float[]> walls = new ArrayList<>();
    /** The walls between floors of different heights. Seen from above, such floors may touch. */
    final List<float[]> ledges = new ArrayList<>();
    /** Faces at any height that are too steep to walk on, or all faces if the level is shown whole. */
    final List<float[]> unwalkable = new ArrayList<>();

    private final Viewport view;
    private final FloorSelection floors;
    private final Agent agent;
    /** The cosine of the agent's slope. */
    private final double steepestWalkable;

    private final Set<Long> drawn = new HashSet<>();

    /** {@code whole} takes every face, for a level with no navmesh to say where its floors are. */
    CrossSection(GameMap map, Viewport view, FloorSelection floors, boolean whole) {
        this.view = view;
        this.floors = floors;
        agent = map.agentOrDefault();
        steepestWalkable = Math.cos(Math.toRadians(agent.slope()));
        TriangleMesh mesh = map.collision();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            List<Vec3> corners = corners(mesh, triangle);
            if (map.grid() == null) {
                add(corners, whole);
            } else if (corners.stream().allMatch(corner -> corner.y() > 0)) {
                addFace(corners, solids);
            }
        }
    }

    static List<Vec3> corners(TriangleMesh mesh, int triangle) {
        return List.of(mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2));
    }

    private void add(List<Vec3> corners, boolean whole) {
        Vec3 normal = corners.get(1).minus(corners.get(0)).cross(corners.get(2).minus(corners.get(0)));
        if (normal.length() == 0) {
            return;
        }
        double flatness = Math.abs(view.elevation(normal)) / normal.length();
        Vec3 centre = FloorSelection.centre(corners);
        if (whole || flatness < steepestWalkable) {
            addFace(corners, unwalkable);
        }
        if (flatness >= STEEP) {
            double lowest = corners.stream().mapToDouble(view::elevation).min().orElseThrow();
            if (!whole && flatness >= steepestWalkable && lowest > floors.floorAt(centre) + agent.climb()) {
                addFace(corners, solids);
            }
        } else if (whole) {
            addCut(corners, view.elevation(centre), walls);
        } else {
            addWall(corners, centre, view.point(normal.x(), view.depth(normal)));
        }
    }

    private void addWall(List<Vec3> corners, Vec3 centre, Vec3 across) {
        Vec3 aside = across.times(2 * agent.radius() / across.length());
        double front = floors.floorAt(centre.plus(aside));
        double back = floors.floorAt(centre.minus(aside));
        // If the floors on its two sides differ in height, the face is a wall as seen from the lower one.
        double floor = Math.min(front, back);
        List<float[]> lines = Math.abs(front - back) > agent.height() ? ledges : walls;
        double knee = floor + Math.max(agent.climb(), agent.height() / 8) * 1.1;
        addCut(corners, knee, lines);
        addCut(corners, Math.max(knee, floor + 0.8 * agent.height()), lines);
    }

    private void addFace(List<Vec3> corners, List<float[]> faces) {
        float[] outline = view.outline(corners);
        if (Outlines.signedArea(outline) != 0) {
            faces.add(outline);
        }
    }

    private void addCut(List<Vec3> corners, double elevation, List<float[]> lines) {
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
                lines.add(line);
            }
        }
    }

    /** Equal for lines that are the same to half a pixel, so that fine detail does not make the file large. */
    private static long key(float[] line) {
        long key = 0;
        for (float coordinate : line) {
            key = key * 8191 + Math.round(2 * coordinate);
        }
        return key;
    }
}
