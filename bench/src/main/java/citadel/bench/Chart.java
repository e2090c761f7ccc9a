package citadel.bench;

import java.util.List;
import java.util.Locale;

/** The town's times as an SVG: a panel for each job, with a bar for each contestant on that panel's own scale. */
final class Chart {
    private static final int PANEL_WIDTH = 300;
    private static final int PANEL_HEIGHT = 112;
    private static final int LABEL_WIDTH = 84;
    private static final int BAR_WIDTH = 135;

    private record Panel(String title, String key, String unit, List<String> peers) {}

    private static final List<String> PATH_PEERS = List.of("C++ Detour", "recast4j");
    private static final List<Panel> PANELS = List.of(
            new Panel("Path, random pairs", "path_far", "us", PATH_PEERS),
            new Panel("Path, under 50 m", "path_near", "us", PATH_PEERS),
            new Panel("Path, no route", "path_unreachable", "us", PATH_PEERS),
            new Panel("Ray, line of sight", "ray_sight", "ns", List.of("Embree")),
            new Panel("Ray, random", "ray_random", "ns", List.of("Embree")),
            new Panel("Ray, straight down", "ray_down", "ns", List.of("Embree")),
            new Panel("Bake", "bake", "ms", List.of("recast4j")));

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String draw(Results results) {
        Chart chart = new Chart();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
                3 * PANEL_WIDTH + 16, 3 * PANEL_HEIGHT + 16);
        chart.add("<rect width='100%%' height='100%%' fill='#fff'/>");
        chart.add("<text x='16' y='24' fill='#555'>Time on the town. Shorter is better.</text>");
        for (int i = 0; i < PANELS.size(); i++) {
            chart.panel(PANELS.get(i), 16 + i % 3 * PANEL_WIDTH, 56 + i / 3 * PANEL_HEIGHT, results);
        }
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private void panel(Panel panel, int x, int y, Results results) {
        double ours = results.get(panel.key + "_" + panel.unit);
        List<String> peers = panel.peers.stream()
                .filter(peer -> !Double.isNaN(time(panel, peer, results)))
                .toList();
        double longest =
                peers.stream().mapToDouble(peer -> time(panel, peer, results)).reduce(ours, Math::max);
        add("<text x='%d' y='%d' font-weight='bold'>%s</text>", x, y, panel.title);
        bar("Citadel", "#1f6feb", ours, longest, panel, x, y + 10);
        for (int i = 0; i < peers.size(); i++) {
            bar(peers.get(i), "#9aa4af", time(panel, peers.get(i), results), longest, panel, x, y + 32 + 22 * i);
        }
    }

    private static double time(Panel panel, String peer, Results results) {
        return results.get(panel.key + "_" + peer.replace("C++ ", "").toLowerCase(Locale.ROOT) + "_" + panel.unit);
    }

    private void bar(String name, String colour, double time, double longest, Panel panel, int x, int y) {
        double width = Math.max(1, BAR_WIDTH * time / longest);
        add("<text x='%d' y='%d'>%s</text>", x, y + 13, name);
        add("<rect x='%d' y='%d' width='%.1f' height='16' fill='%s'/>", x + LABEL_WIDTH, y, width, colour);
        add(
                "<text x='%.1f' y='%d'>%s %s</text>",
                x + LABEL_WIDTH + width + 6,
                y + 13,
                String.format(Locale.ROOT, time < 100 ? "%.1f" : "%,.0f", time),
                panel.unit.replace("us", "µs"));
    }

    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
