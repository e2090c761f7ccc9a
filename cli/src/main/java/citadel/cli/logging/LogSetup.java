package citadel.cli.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import citadel.server.logging.LogFilter;
import citadel.server.logging.LogFormat;
import java.nio.charset.StandardCharsets;
import org.slf4j.LoggerFactory;

/** Sets Logback up in code, which spares every start an XML parser. Logback finds this class as a service. */
public final class LogSetup extends ContextAwareBase implements Configurator {
    private static final String APPENDER = "stderr";

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        apply(context, LogFilter.DEFAULT, LogFormat.PRETTY);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** Replaces the level and the format for the whole process. */
    public static void apply(LogFilter filter, LogFormat format) {
        apply((LoggerContext) LoggerFactory.getILoggerFactory(), filter, format);
    }

    private static void apply(LoggerContext context, LogFilter filter, LogFormat format) {
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.valueOf(filter.fallback().name()));
        context.getLoggerList().stream()
                .filter(logger -> !logger.equals(root))
                .forEach(logger -> logger.setLevel(null));
        if (!root.getLevel().isGreaterOrEqual(Level.INFO)) {
            // Netty's debug lines are about probing the JVM, and would bury ours. A filter can still name it.
            context.getLogger("io.netty").setLevel(Level.INFO);
            context.getLogger("io.lettuce").setLevel(Level.INFO);
        }
        // The database reports its own failures, without the pool's stack traces.
        context.getLogger("com.zaxxer.hikari").setLevel(Level.OFF);
        filter.targets().forEach((target, level) -> context.getLogger(target).setLevel(Level.valueOf(level.name())));
        // At trace, this one prints every byte sent to Redis, the password among them.
        context.getLogger("io.lettuce.core.protocol.CommandEncoder").setLevel(Level.OFF);

        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setContext(context);
        encoder.setLayout(new LineLayout(format));
        encoder.setCharset(StandardCharsets.UTF_8);
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(context);
        appender.setName(APPENDER);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();
        root.detachAppender(APPENDER);
        root.addAppender(appender);
    }
}
