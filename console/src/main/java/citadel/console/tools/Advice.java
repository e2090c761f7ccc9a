package citadel.console.tools;

import citadel.console.inspect.ReportFormat;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.spatial.Baker;
import citadel.spatial.explain.Cause;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Describes the cause of a missing path, and its remedy.
 *
 * @param tryAgent the agent's `radius`, `height`, `climb` or `slope` that should overcome it, if any would
 */
record Advice(String text, String remedy, Map<String, Double> tryAgent) {
    private static final String LINK = "add a link";
    /** The width, in voxels, that an opening needs beyond the agent's: for rounding, and for a polygon to remain. */
    private static final double LOST_CELLS = 3.5;

    Advice(String text, String remedy) {
        this(text, remedy, Map.of());
    }

    /** @param map as the agent has it */
    static Advice on(Cause cause, GameMap map) {
        Agent agent = map.agentOrDefault();
        String measure = length(cause.measure(), map);
        return switch (cause.kind()) {
            case WALL -> new Advice("A wall or another solid is in the way.", "Make an opening, or " + LINK + ".");
            case FLOOR_ABOVE ->
                new Advice(
                        "One floor is " + measure + " above the other, and nothing leads up there.",
                        "Join them with a stair or a ramp, or " + LINK + ".");
            case NARROW_OPENING -> narrow("An opening", cause.measure(), map);
            case NARROW_LEDGE -> narrow("The ground", cause.measure(), map);
            case LOW_CEILING ->
                new Advice(
                        "The headroom is " + measure + ", and the agent is " + length(agent.height(), map) + " tall.",
                        "Raise the ceiling, or lower the agent's height.",
                        0.9 * cause.measure() > agent.climb()
                                ? Map.of("height", rounded(0.94 * cause.measure(), RoundingMode.DOWN))
                                : Map.of());
            case STEP -> step(cause.measure(), map);
            case SLOPE -> slope(cause.measure(), agent);
            case GAP ->
                new Advice(
                        "There is a gap of about " + measure + " in the ground.",
                        "Close it, or " + LINK + " to jump it.");
            case UNWALKABLE_SURFACE ->
                new Advice(
                        "The surface \"" + cause.surface() + "\" is not walkable.",
                        "Give it a cost in place of walkable = false, or lay other ground over it.");
            case ONE_WAY_LINK ->
                new Advice("A link here leads only the other way.", "Set two_way = true on it, or add one back.");
            case NO_GROUND ->
                new Advice("There is no ground under it.", "Check the point's axes and units against the map's.");
            case IN_THE_AIR -> new Advice("It is " + measure + " above the ground.", "Lower it with ground_height.");
            case INSIDE_SOLID -> new Advice("It is inside a solid.", "Move it out, or use nearest_point.");
            case NEAR_WALL ->
                new Advice(
                        "It is " + measure + " from a wall, with no room close by for an agent of radius "
                                + length(agent.radius(), map) + ".",
                        "Make more room, or lower the agent's radius.");
            case UNKNOWN ->
                new Advice(
                        "No wall, step, slope or low ceiling was found here. The bake leaves out very small patches,"
                                + " and stairs that are steeper than the agent's slope.",
                        "Look at the navmesh here, and try a smaller radius or a higher climb.");
        };
    }

    /**
     * Adapts the advice to a point off the navmesh. Changing the agent may put ground under it and still give no path.
     */
    Advice forPoint() {
        return tryAgent.isEmpty()
                ? this
                : new Advice(
                        text,
                        remedy + " That only puts walkable ground under the point; there may still be no path to it.",
                        tryAgent);
    }

    /** This advice with the agent settings that overcome the whole chain of causes, if one agent can have them all. */
    Advice within(List<Advice> chain, Agent agent) {
        Map<String, Double> all = new TreeMap<>();
        for (Advice advice : chain) {
            advice.tryAgent.forEach((key, value) ->
                    all.merge(key, value, key.equals("climb") || key.equals("slope") ? Math::max : Math::min));
        }
        boolean possible = all.getOrDefault("climb", agent.climb()) < all.getOrDefault("height", agent.height());
        return possible && !tryAgent.isEmpty() ? new Advice(text, remedy, all) : this;
    }

    private static Advice slope(double degrees, Agent agent) {
        double shown = Math.round(10 * degrees) / 10.0;
        String limit = ReportFormat.number(agent.slope()) + "°";
        Map<String, Double> steeper = degrees < 80 ? Map.of("slope", Math.ceil(shown + 1)) : Map.of();
        return degrees > agent.slope()
                ? new Advice(
                        "The ground slopes at " + shown + "°, and the agent walks up to " + limit + ".",
                        "Flatten it, or raise the agent's slope.",
                        steeper)
                : new Advice(
                        "The ground slopes right at the agent's limit of " + limit
                                + ", where rounding decides what the bake keeps.",
                        "Flatten it a little, or raise the agent's slope by a degree.",
                        steeper);
    }

    private static Advice narrow(String subject, double width, GameMap map) {
        double radius = map.agentOrDefault().radius();
        double lost = map.grid() != null ? 0.1 : LOST_CELLS * Baker.cellSize(map) / radius;
        String text = subject + " is " + length(width, map) + " wide, and the agent is " + length(2 * radius, map)
                + " wide." + (width < 2 * radius ? "" : " That leaves too little for the bake to keep.");
        double fitting = rounded(width / (2 + lost), RoundingMode.DOWN);
        if (fitting >= radius) {
            return new Advice(text, "Widen it, or lower the agent's radius.");
        }
        return new Advice(
                text,
                "Widen it to " + length(rounded((2 + lost) * radius, RoundingMode.UP), map)
                        + ", or lower the agent's radius.",
                Map.of("radius", fitting));
    }

    private static Advice step(double rise, GameMap map) {
        Agent agent = map.agentOrDefault();
        String text =
                "A step is " + length(rise, map) + " high, and the agent climbs " + length(agent.climb(), map) + ".";
        double climb = rounded(rise + agent.height() / 18, RoundingMode.UP);
        return climb < agent.height() && map.grid() == null
                ? new Advice(
                        text,
                        "Add a stair or a ramp, " + LINK + ", or raise the agent's climb.",
                        Map.of("climb", climb))
                : new Advice(text, "Add a stair or a ramp, or " + LINK + ".");
    }

    /**
     * Formats a length in map units, rounded to the precision of the measurement. That is a centimetre for a person.
     */
    static String length(double value, GameMap map) {
        double meter = map.requireFrame().unitsPerMeter();
        double grain = Math.pow(10, Math.floor(Math.log10(map.agentOrDefault().radius() / 10)));
        return ReportFormat.number(Math.rint(value / grain) * grain)
                + (meter == 1 ? " m" : meter == 100 ? " cm" : " units");
    }

    private static double rounded(double value, RoundingMode mode) {
        return BigDecimal.valueOf(value).round(new MathContext(2, mode)).doubleValue();
    }
}
