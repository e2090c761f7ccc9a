package citadel.cook.godot.csg;

import citadel.cook.godot.csg.BakedCurve.Pose;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** The places along a curve at which a CSGPolygon3D in path mode puts its polygon. */
final class PathFrames {
    private static final int NO_ROTATION = 0;
    private static final int FOLLOW_TILT = 2;

    private final BakedCurve curve;
    private final int rotation;
    private final boolean isAccurate;

    private PathFrames(SceneNode node, BakedCurve curve) throws MapException {
        this.curve = curve;
        this.rotation = node.value("path_rotation").integer(NO_ROTATION, FOLLOW_TILT, FOLLOW_TILT);
        this.isAccurate = node.flag("path_rotation_accurate");
    }

    /** In the curve's space. A joined path ends with its first frame. Empty if the path is too short for two. */
    static List<Matrix4d> of(SceneNode node, BakedCurve curve, LimitedCount limit) throws MapException {
        Value interval = node.value("path_interval");
        if (interval.number(1) <= 0) {
            throw interval.error("is not above 0; correct it");
        }
        boolean byDistance = node.value("path_interval_type").integer(0, 1, 0) == 0;
        // In 32 bits, since the last digit decides how many steps a round length takes.
        float step = (float) interval.number(1);
        double stops = byDistance
                ? Math.max(1, Math.ceil((float) curve.length() / step)) + 1
                : Math.ceil(curve.controlPoints() / (double) step);
        if (stops < 2 || !(curve.length() > 0)) {
            return List.of();
        }
        limit.spend((long) Math.min(stops, Integer.MAX_VALUE), node);
        double angle = node.value("path_simplify_angle").number(0);
        return new PathFrames(node, curve).frames((int) stops, node.flag("path_joined"), angle);
    }

    private List<Matrix4d> frames(int stops, boolean isJoined, double simplifyDegrees) {
        double step = curve.length() / (stops - 1);
        double sameDirection = StrictMath.cos(Math.toRadians(simplifyDegrees));
        List<Matrix4d> frames = new ArrayList<>();
        Pose here = curve.at(0);
        Pose before = isJoined ? curve.at(curve.length()) : here;
        Vector3d run = new Vector3d();
        for (int stop = 0; stop < (isJoined ? stops + 1 : stops); stop++) {
            Pose after = curve.at((isJoined && stop == stops ? 1 : stop + 1) * step);
            Vector3d heading = BakedCurve.unit(new Vector3d(here.position()).sub(before.position()));
            if (stop > 1 && simplifyDegrees > 0 && run.dot(heading) > sameDirection) {
                frames.remove(frames.size() - 1);
            } else {
                run = heading;
            }
            frames.add(frame(here, new Vector3d(after.position()).sub(before.position())));
            before = here;
            here = stop == stops - 1 ? curve.at(0) : after;
        }
        return frames;
    }

    /** The chord runs from the stop before to the stop after. */
    private Matrix4d frame(Pose pose, Vector3d chord) {
        Matrix4d frame = new Matrix4d().translation(pose.position());
        return rotation == NO_ROTATION
                ? frame
                : frame.set3x3(BakedCurve.facing(
                        isAccurate ? pose.forward() : chord, rotation == FOLLOW_TILT ? pose.up() : BakedCurve.UP));
    }
}
