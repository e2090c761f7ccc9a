package citadel.engine.query;

import citadel.map.GameMap;
import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.nav.Costs;
import java.util.random.RandomGenerator;

/**
 * One query's input, as a script or an HTTP client wrote it. An index is into {@link Query#parameters}. Each method
 * throws its caller's kind of error for a value that will not do.
 */
public interface Arguments {
    /** Far beyond any level, and small enough that no product of lengths overflows. */
    double MAX_MAGNITUDE = 1e18;

    boolean has(int index);

    Vec3 vector(int index);

    /** Finite. */
    double number(int index);

    /** Empty if it is absent. */
    String word(int index);

    RuntimeException invalid(int index, String why);

    boolean hasOption(String name);

    /** One that the level has; the default agent if none is named. */
    String agent(Level level);

    /** An option that is off unless it is given. */
    boolean flag(String name);

    Costs costs(GameMap map);

    Vec3 near();

    /** NaN if it is not a number. */
    double radius();

    RuntimeException invalidOption(String why);

    RandomGenerator random();
}
