package citadel.server.catalog;

import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.nav.Navigator;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the links of a map that no path can take, because an end is off the navmesh. */
public final class StrayLinks {
    private StrayLinks() {}

    /** A sentence for each such end, by one agent's navmesh. */
    public static List<String> of(Level level, String agent) {
        Navigator navigator = level.navigator(agent);
        List<OffMeshLink> links = level.map().links();
        List<String> strays = new ArrayList<>();
        for (int i = 0; navigator != null && i < links.size(); i++) {
            OffMeshLink link = links.get(i);
            for (int end = 0; end < 2; end++) {
                Vec3 point = end == 0 ? link.from() : link.to();
                if (!navigator.isReachable(point, point)) {
                    strays.add("link " + (i + 1) + ", from " + format(link.from()) + " to "
                            + format(link.to()) + (end == 0 ? ", starts" : ", ends")
                            + " off the navmesh, so no path takes it; the nearest ground is "
                            + format(Objects.requireNonNull(navigator.nearestPoint(point))));
                }
            }
        }
        return strays;
    }

    private static String format(Vec3 point) {
        DecimalFormat format = new DecimalFormat("0.##", DecimalFormatSymbols.getInstance(Locale.ROOT));
        return Stream.of(point.x(), point.y(), point.z())
                .map(part -> format.format(Math.rint(100 * part) / 100 + 0.0))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
