package citadel.spatial.internal.body;

import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What holds a player up besides the ground: ladders, water and off-mesh links.
 *
 * @param roomLinks a live view of the links that the room has added
 */
public record ClimbingAids(
        Vec3 up, MarkerIndex markers, List<OffMeshLink> mapLinks, Collection<OffMeshLink> roomLinks) {
    /**
     * The support of a ladder or of water that an upright body touches.
     *
     * @param point the reported position; the body reaches {@code below} under it and {@code above} over it
     */
    @Nullable
    Support inVolume(Vec3 point, double radius, double below, double above) {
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
                best = Support.better(best, new Support(height, true, true));
            }
        }
        return best;
    }

    /** The support of a link that passes within reach of a point. One that leads only downwards cannot be climbed. */
    @Nullable
    Support onLink(Vec3 point, double reach) {
        Support best = null;
        for (Collection<OffMeshLink> links : List.of(mapLinks, roomLinks)) {
            for (OffMeshLink link : links) {
                Vec3 line = link.to().minus(link.from());
                double along = line.isZero() ? 0 : point.minus(link.from()).dot(line) / line.dot(line);
                Vec3 nearest = link.from().plus(line.times(Math.max(0, Math.min(along, 1))));
                if (nearest.distanceTo(point) <= reach) {
                    boolean firm = link.twoWay() || line.dot(up) >= 0;
                    best = Support.better(best, new Support(Math.min(point.dot(up), nearest.dot(up)), firm, false));
                }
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
