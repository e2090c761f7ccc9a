package citadel.console.inspect;

import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.nav.Navigator;
import java.util.Objects;

/**
 * A marker and the ground that it belongs to.
 *
 * @param standpoint where a walker goes to reach it: its position, or for a volume whose centre is in the air or in a
 *     wall, the nearest ground if that is inside the volume or just beside it
 * @param island {@link WalkableArea#NO_ISLAND} if it is off the navmesh
 */
public record PlacedMarker(Marker marker, Vec3 standpoint, int island) {
    static PlacedMarker nowhere(Marker marker) {
        return new PlacedMarker(marker, marker.position(), WalkableArea.NO_ISLAND);
    }

    static PlacedMarker place(Marker marker, Navigator navigator, WalkableArea area, double tolerance) {
        int island = area.islandAt(marker.position());
        if (island != WalkableArea.NO_ISLAND || marker.size().length() == 0) {
            return new PlacedMarker(marker, marker.position(), island);
        }
        Vec3 ground = Objects.requireNonNull(navigator.nearestPoint(marker.position()));
        Marker.Rotation turn = marker.rotation();
        Vec3 offset =
                new Marker.Rotation(-turn.x(), -turn.y(), -turn.z(), turn.w()).apply(ground.minus(marker.position()));
        boolean inside = Math.abs(offset.x()) <= marker.size().x() / 2 + tolerance
                && Math.abs(offset.y()) <= marker.size().y() / 2 + tolerance
                && Math.abs(offset.z()) <= marker.size().z() / 2 + tolerance;
        return inside ? new PlacedMarker(marker, ground, area.islandAt(ground)) : nowhere(marker);
    }

    public boolean isOnNavmesh() {
        return island != WalkableArea.NO_ISLAND;
    }

    /** The map position of an offset from the marker's centre along the marker's own axes. */
    public Vec3 toMap(Vec3 offset) {
        return marker.position().plus(marker.rotation().apply(offset));
    }
}
