package citadel.api.runtime;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.Scope;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * What the server gives to a {@link ScriptGame}. A method that takes a {@link Scope} is for that scope's thread, and
 * the others may be called from any thread.
 */
public interface ScriptHost extends Game.Context {
    /**
     * The settings that a runtime must enforce.
     *
     * @param tickHz 0 if scripts' tick hooks are not to run
     * @param deadline the processor time for one hook
     * @param tickDeadline the processor time for one tick hook
     * @param memoryBytes for the script of one room, or of the lobby
     * @param totalMemoryBytes for all scripts together
     * @param logBytesPerSecond for what all scripts log and print
     */
    record Limits(
            int tickHz,
            Duration deadline,
            Duration tickDeadline,
            long memoryBytes,
            long totalMemoryBytes,
            int logBytesPerSecond) {}

    /**
     * An error in game code, or a warning about it.
     *
     * @param message begins with {@code file:line:} if that is known, by which repeats are recognised
     * @param calls the calls that were under way, innermost first
     * @param cause a Java exception, whose stack trace is logged
     */
    record Fault(
            boolean isWarning,
            String hook,
            String message,
            List<String> calls,
            @Nullable Throwable cause) {
        /** An error with no calls and no cause. */
        public static Fault error(String hook, String message) {
            return new Fault(false, hook, message, List.of(), null);
        }

        /** A warning with no calls and no cause. */
        public static Fault warning(String hook, String message) {
            return new Fault(true, hook, message, List.of(), null);
        }
    }

    /**
     * A room that no client can reach, for trying a script. It belongs to the thread that opened it, has no deadlines,
     * and keeps a time of its own that moves only in {@link #tick}.
     */
    interface OfflineRoom {
        /** The room, which has the id 0 and no players. */
        Room room();

        /** Gives the room its logic, and calls {@link RoomLogic#onCreate}. */
        void start(RoomLogic logic);

        /**
         * Moves the time on, and runs the world, the timers and the logic's tick.
         *
         * @return false if the room has been {@linkplain Room#close closed}
         */
        boolean tick(Duration period);
    }

    Limits limits();

    /** Takes the values of {@link #secret} out of text that is to be logged or printed. Faults need no such call. */
    String hideSecrets(String text);

    /** Whether a client's frame of this kind belongs to the protocol, and so never reaches {@code onMessage}. */
    boolean isReservedKind(int kind);

    /** Logs a fault, or counts it if it is a repeat, and shows it in the console. */
    void report(Scope scope, Fault fault);

    /** As {@link #report}, for an error that keeps a room from starting. */
    void reportFailedStart(Room room, Fault fault);

    /** Shows in the console that an edited script was not passed to the rooms. */
    void reportRefusedEdit(String error);

    /** Says that a script ran out of time or memory, so that its room moves to threads where it delays no other. */
    void reportOverrun(Scope scope);

    /** For a warning that clients can cause at will. Each call gives a line, which goes nowhere but once a minute. */
    Supplier<LoggingEventBuilder> repeatedWarning(Logger log);

    /** The memory of the messages that the scope has sent to rooms, and that are not handled yet. */
    long queuedMessageBytes(Scope scope);

    /** Removes all the scope's timers, and returns what puts them back in place of any newer ones. */
    Runnable setTimersAside(Scope scope);

    /** A host with the same maps and limits and an empty store, whose meters and faults nobody sees. */
    ScriptHost sandbox();

    /**
     * Checks a map as the server does for a new room, and logs what it finds.
     *
     * @throws GameException if the map has a file that has not loaded
     */
    void checkMap(String name) throws GameException;

    /** Throws an {@link citadel.api.ArgumentException} if no room can have that name. */
    void checkRoomName(String name);

    /** Opens a room on a map. Null, or a name that no loaded map has, gives a room with no geometry. */
    OfflineRoom openOfflineRoom(@Nullable String map);
}
