package citadel.server.logging;

/** How a log line is written. Either way, one event is one line. */
public enum LogFormat {
    PRETTY,
    JSON
}
