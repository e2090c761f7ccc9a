package citadel.spatial.collision;

import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.internal.tree.BoxTree;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a map's markers by name or type, and its volumes by place. A volume is a marker that has a size. Immutable. */
public final class MarkerIndex {
    /** A part of a move that is inside a volume, in fractions of the move. It ends at 1 only if the move ends inside. */
    public record Span(double from, double to) {}

    /** Unit vectors in plan, with Y up. */
    private static final List<Vec3> SPOKES =
            List.of(new Vec3(1, 0, 0), new Vec3(0, 0, 1), new Vec3(1, 0, 1).unit(), new Vec3(1, 0, -1).unit());

    private final UpAxis upAxis;
    private final List<Marker> markers;
    private final List<Marker> playerSpawns;
    private final Map<String, List<Marker>> byName;
    private final Map<String, List<Marker>> byType;
    /** The markers that have a size. A volume's number is its index here. */
    private final List<Marker> volumes;

    private final MarkerVolume[] shapes;
    private final boolean flat;
    private final BoxTree tree;

    public MarkerIndex(GameMap map) {
        markers = map.markers();
        playerSpawns = PlayerSpawns.among(markers);
        byName = markers.stream().collect(Collectors.groupingBy(Marker::name));
        byType = markers.stream().collect(Collectors.groupingBy(Marker::type));
        volumes = markers.stream().filter(marker -> marker.size().length() > 0).toList();
        upAxis = map.requireFrame().up();
        Vec3 up = upAxis.direction();
        flat = map.grid() != null;
        shapes = volumes.stream()
                .map(marker -> flat && !marker.points().isEmpty()
                        ? new OutlineVolume(marker.points())
                        : new BoxVolume(marker, level(marker.position()), up))
                .toArray(MarkerVolume[]::new);
        tree = BoxTree.of(Arrays.stream(shapes).map(MarkerVolume::bounds).toList());
    }

    /** Returns the markers that have this name and this type, in the map's order. Null matches any. */
    public List<Marker> find(@Nullable String name, @Nullable String type) {
        if (name == null) {
            return type == null ? markers : byType.getOrDefault(type, List.of());
        }
        return byName.getOrDefault(name, List.of()).stream()
                .filter(marker -> type == null || marker.type().equals(type))
                .toList();
    }

    /** The markers at which players start, in the map's order. An "enemy_spawn" is one only if there is no better. */
    public List<Marker> playerSpawns() {
        return playerSpawns;
    }

    /** Whether any marker has a size. */
    public boolean hasVolumes() {
        return !volumes.isEmpty();
    }

    /** The marker of a volume, by its number. */
    public Marker marker(int volume) {
        return volumes.get(volume);
    }

    /**
     * Visits the number of every volume that an upright axis may touch while its middle moves between two points. It
     * may visit others too, and a volume more than once.
     */
    public void near(Vec3 start, Vec3 end, double height, IntConsumer visitor) {
        Vec3 middle = level(start.plus(end).times(0.5));
        double reach = (start.distanceTo(end) + height) / 2;
        double limit = reach * reach;
        tree.search(middle.x(), middle.y(), middle.z(), limit, volume -> {
            visitor.accept(volume);
            return limit;
        });
    }

    /** Whether an upright cylinder, with its middle at a point, touches a volume of some kind. */
    public boolean touches(Predicate<Marker> kind, Vec3 middle, double radius, double height) {
        if (volumes.isEmpty()) {
            return false;
        }
        boolean[] found = {false};
        near(
                middle,
                middle,
                height + 2 * radius,
                volume -> found[0] |= kind.test(marker(volume)) && touches(volume, middle, radius, height));
        return found[0];
    }

    /** Whether an upright cylinder touches one volume. It tries four cuts through the axis, since a volume may be thin. */
    public boolean touches(int volume, Vec3 middle, double radius, double height) {
        for (Vec3 spoke : SPOKES) {
            Vec3 way = upAxis.upright(spoke).times(radius);
            if (!clip(volume, middle.minus(way), middle.plus(way), height).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Returns the parts of such a move, in order, during which the axis touches one volume. */
    public List<Span> clip(int volume, Vec3 start, Vec3 end, double height) {
        return shapes[volume].clip(level(start), level(end), height);
    }

    /** Flattens a point on a 2D map, whose areas have no height and hold whatever is above them. */
    private Vec3 level(Vec3 point) {
        return flat ? new Vec3(point.x(), 0, point.z()) : point;
    }
}
