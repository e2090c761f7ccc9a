package citadel.server.catalog;

import citadel.map.Agent;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the links of a map that no path can take, because an end is off the navmesh. */
public final class StrayLinks {
    private StrayLinks() {}

    /** A sentence for each such end, by the default agent's navmesh. */
    public static List<String> of(Level level) {
        return of(level, Agent.DEFAULT_NAME);
    }

    public static List<String> of(Level level, String agent) {
        Navigator navigator = level.navigator(agent);
        List<OffMeshLink> links = level.map().links();
        List<String> strays = new ArrayList<>();
        for (int i = 0; navigator != null && i < links.size(); i++) {
            OffMeshLink link = links.get(i);
            for (int end = 0; end < 2; end++) {
                Vec3 point = end == 0 ? link.from() : link.to();
                if (!navigator.isReachable(point, point)) {
                    strays.add("link " + (i + 1) + ", from " + Words.point(link.from()) + " to "
                            + Words.point(link.to()) + (end == 0 ? ", starts" : ", ends")
                            + " off the navmesh, so no path takes it; the nearest ground is "
                            + Words.point(Objects.requireNonNull(navigator.nearestPoint(point))));
                }
            }
        }
        return strays;
    }
}
