package citadel.cli.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import citadel.server.logging.Escapes;
import citadel.server.logging.LogFormat;
import citadel.server.logging.LogSecrets;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.slf4j.event.KeyValuePair;

/** Writes an event as one line. All text is escaped here, and cleared of secrets, so no caller has to. */
final class LineLayout extends LayoutBase<ILoggingEvent> {
    /** For the message and for each field. Past it the text is cut, so one event cannot flood the log. */
    static final int MAX_TEXT_CHARS = 16_384;

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final LogFormat format;

    LineLayout(LogFormat format) {
        this.format = format;
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        return format == LogFormat.JSON ? json(event) : pretty(event);
    }

    private static String pretty(ILoggingEvent event) {
        String level = event.getLevel().toString();
        StringBuilder line = new StringBuilder(TIME.format(event.getInstant()))
                .append(" ".repeat(6 - level.length()))
                .append(level)
                .append(' ')
                .append(Escapes.oneLine(text(event.getFormattedMessage())));
        for (KeyValuePair field : fields(event)) {
            line.append(' ').append(Escapes.field(text(field.key)));
            line.append('=').append(Escapes.field(text(field.value)));
        }
        return line.append('\n').toString();
    }

    /** The shape of Rust's tracing, so that what read the Rust Citadel's log reads ours. */
    private static String json(ILoggingEvent event) {
        StringBuilder line = new StringBuilder("{\"timestamp\":\"")
                .append(TIME.format(event.getInstant()))
                .append("\",\"level\":\"")
                .append(event.getLevel())
                .append("\",\"fields\":{\"message\":")
                .append(Escapes.quoted(text(event.getFormattedMessage())));
        for (KeyValuePair field : fields(event)) {
            line.append(',').append(Escapes.quoted(text(field.key))).append(':');
            line.append(isJsonLiteral(field) ? field.value : Escapes.quoted(text(field.value)));
        }
        return line.append("},\"target\":")
                .append(Escapes.quoted(event.getLoggerName()))
                .append("}\n")
                .toString();
    }

    private static boolean isJsonLiteral(KeyValuePair field) {
        return field.value instanceof Boolean
                || (field.value instanceof Number number
                        && Double.isFinite(number.doubleValue())
                        && text(number).equals(number.toString()));
    }

    private static List<KeyValuePair> fields(ILoggingEvent event) {
        List<KeyValuePair> fields = new ArrayList<>(Objects.requireNonNullElse(event.getKeyValuePairs(), List.of()));
        IThrowableProxy thrown = event.getThrowableProxy();
        if (thrown != null) {
            fields.add(new KeyValuePair(
                    "exception", ThrowableProxyUtil.asString(thrown).strip()));
        }
        return fields;
    }

    private static String text(Object value) {
        String text = String.valueOf(value);
        // The cut comes first, so that a long text costs no more. The mask knows a secret that has been cut.
        return LogSecrets.hide(text.length() <= MAX_TEXT_CHARS ? text : text.substring(0, MAX_TEXT_CHARS) + "...");
    }
}
