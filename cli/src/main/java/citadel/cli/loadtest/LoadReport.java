package citadel.cli.loadtest;

import citadel.server.logging.Escapes;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What a finished load test found, and whether the server held.
 *
 * @param window the part of the stats that was measured
 * @param growth how much the server's metrics grew over the window, or null if they were not read
 */
record LoadReport(
        LoadProfile load,
        ClientStats stats,
        ClientStats.Window window,
        double seconds,
        @Nullable MetricsSnapshot growth,
        double ownCpuSeconds) {
    private static final double[] PERCENTILES = {50, 90, 99, 99.9, 100};
    /** The share of ticks that may be late, and of moves that may go unsent. */
    private static final double TOLERATED_SHARE = 0.01;

    /** Empty if the load held. */
    private List<String> shortfalls() {
        List<String> found = new ArrayList<>();
        stats.failures.forEach((reason, rooms) -> found.add(rooms + " of the rooms failed: " + reason));
        if (lost() != 0) {
            found.add(format("%,d reliable messages were lost", lost()));
        }
        if (growth != null && !(growth.lateShare() < TOLERATED_SHARE)) {
            found.add(format("%.2f%% of ticks were late", 100 * growth.lateShare()));
        }
        if (window.missedMoves > TOLERATED_SHARE * window.moves) {
            found.add("this program could not send the whole load; run it on another machine, with --url");
        }
        return found;
    }

    /** Returns whether the load held. */
    boolean print(PrintWriter out) {
        out.println();
        out.println(format("%-22s%9s%9s%9s%9s%9s", "Milliseconds", "median", "90%", "99%", "99.9%", "worst"));
        printTimes(out, "RPC round trip", window.roundTrips);
        printTimes(out, "Message to the room", window.deliveries);
        printTimes(out, "Between snapshots", window.snapshotGaps);
        printTimes(out, "Connect and join", window.joins);
        if (growth != null) {
            printRow(out, "Tick's work, at most", percentile -> 1e3 * growth.tickSecondsAt(percentile));
        }
        out.println();
        if (growth != null) {
            out.println(format("Ticks      %,.0f, of which %.3f%% late", growth.ticks(), 100 * growth.lateShare()));
        }
        out.println(format("Reliable   %,d due, %,d lost", stats.reliableDue, lost()));
        out.println(format("Moves      %,.0f a second, %,d refused", window.moves / seconds, window.refusedMoves));
        out.println(format(
                "Snapshots  %,.0f a second, each updating %.1f objects",
                window.snapshots / seconds, (double) window.updates / Math.max(1, window.snapshots)));
        if (load.roomLife > 0) {
            out.println(format("Rooms      %,d opened", window.roomsOpened));
        }
        out.println(format(
                "Cores      %s%.2f for the players",
                growth == null
                        ? ""
                        : format("%.2f for the server, ", growth.get("process_cpu_time_ns_total") / 1e9 / seconds),
                ownCpuSeconds / seconds));
        out.println();
        List<String> shortfalls = shortfalls();
        if (shortfalls.isEmpty()) {
            out.println(growth == null ? "Nothing was lost. To judge the ticks too, give --http." : "The load held.");
        }
        shortfalls.forEach(shortfall -> out.println("The load did not hold: " + Escapes.oneLine(shortfall)));
        return shortfalls.isEmpty();
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private long lost() {
        return stats.reliableDue - stats.reliableArrived;
    }

    private static void printTimes(PrintWriter out, String name, Histogram nanos) {
        if (nanos.getTotalCount() > 0) {
            printRow(out, name, percentile -> nanos.getValueAtPercentile(percentile) / 1e6);
        }
    }

    private static void printRow(PrintWriter out, String name, DoubleUnaryOperator milliseconds) {
        out.print(format("%-22s", name));
        for (double percentile : PERCENTILES) {
            out.print(format("%9.2f", milliseconds.applyAsDouble(percentile)));
        }
        out.println();
    }
}
