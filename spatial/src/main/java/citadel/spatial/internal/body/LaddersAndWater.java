package citadel.spatial.internal.body;

import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The markers of type ladder and water, which hold a player up as the ground does. */
record LaddersAndWater(Vec3 up, MarkerIndex markers) {
    /**
     * The support of a ladder or of water that an upright body touches.
     *
     * @param point the reported position; the body reaches {@code below} under it and {@code above} over it
     */
    @Nullable
    Support at(Vec3 point, double radius, double below, double above) {
        if (!markers.hasVolumes()) {
            return null;
        }
        Vec3 middle = point.plus(up.times((above - below) / 2));
        List<Integer> near = new ArrayList<>();
        markers.near(middle, middle, above + below + 2 * radius, volume -> {
            if (markers.marker(volume).isLadder() || markers.marker(volume).isWater()) {
                near.add(volume);
            }
        });
        Support best = null;
        for (int volume : near) {
            if (markers.touches(volume, middle, radius, above + below)) {
                double height = Math.min(point.dot(up), topOf(markers.marker(volume)));
                best = Support.better(best, new Support(height, true));
            }
        }
        return best;
    }

    private double topOf(Marker marker) {
        Vec3 size = marker.size();
        double extent = 0;
        for (Vec3 edge : List.of(new Vec3(size.x(), 0, 0), new Vec3(0, size.y(), 0), new Vec3(0, 0, size.z()))) {
            extent += Math.abs(marker.rotation().apply(edge).dot(up));
        }
        return marker.position().dot(up) + extent / 2;
    }
}
