package citadel.console.inspect;

import citadel.map.Agent;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Numbers, points and names as reports and pictures show them. */
public final class ReportFormat {
    private static final int MAX_LISTED = 8;
    private static final int MAX_NAME_LENGTH = 60;

    private ReportFormat() {}

    /** To two decimals, or to three significant digits if it is below 1. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return String.valueOf(value);
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = Math.abs(value) < 1
                ? exact.round(new MathContext(3)).setScale(6, RoundingMode.HALF_UP)
                : exact.setScale(2, RoundingMode.HALF_UP);
        return rounded.stripTrailingZeros().toPlainString();
    }

    public static String point(Vec3 point) {
        return "(" + number(point.x()) + ", " + number(point.y()) + ", " + number(point.z()) + ")";
    }

    public static String cell(int x, int y) {
        return "cell (" + x + ", " + y + ")";
    }

    public static String count(int count, String singular) {
        return count + " " + singular + (count == 1 ? "" : "s");
    }

    /** The words " for NAME", or nothing for the default agent. */
    public static String forAgent(String agent) {
        return agent.equals(Agent.DEFAULT_NAME) ? "" : " for " + agent;
    }

    /** The marker's name, or its type if it has none. */
    public static String label(Marker marker) {
        String label = marker.name().isEmpty() ? marker.type() : marker.name();
        return label.isEmpty() ? "(unnamed)" : shortened(label, MAX_NAME_LENGTH);
    }

    public static String shortened(String text, int maxLength) {
        return text.codePointCount(0, text.length()) <= maxLength
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxLength - 1)) + "…";
    }

    /** The first few items, and how many more there are. */
    public static <T> String some(List<T> items, String separator, Function<T, String> describe) {
        String shown = items.stream().limit(MAX_LISTED).map(describe).collect(Collectors.joining(separator));
        return items.size() <= MAX_LISTED ? shown : shown + separator + "and " + (items.size() - MAX_LISTED) + " more";
    }
}
