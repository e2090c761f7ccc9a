package citadel.cli;

import java.io.IOException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles SIGINT, SIGTERM and SIGHUP separately, which a shutdown hook cannot do. */
final class StopSignals {
    private static final Logger LOG = LoggerFactory.getLogger(StopSignals.class);

    private StopSignals() {}

    /** Both signals still run the shutdown hooks. Ctrl-C and a second SIGTERM run {@code skipDrain} first. */
    static void install(Runnable skipDrain) {
        AtomicBoolean stopping = new AtomicBoolean();
        handle("INT", () -> {
            skipDrain.run();
            System.exit(0);
        });
        handle("TERM", () -> {
            if (stopping.getAndSet(true)) {
                skipDrain.run();
            }
            System.exit(0);
        });
    }

    /** Certificate-renewal hooks send SIGHUP to ask for a reload. On a terminal it still means that the user has gone. */
    static void ignoreHangUpWithoutTerminal() {
        if (!hasTerminal()) {
            handle("HUP", () -> LOG.info("ignoring SIGHUP; a renewed certificate is picked up without it"));
        }
    }

    /** Unlike {@code System.console}, this holds when the output is piped. */
    private static boolean hasTerminal() {
        try {
            Files.newInputStream(Path.of("/dev/tty")).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** By reflection, since naming {@code sun.misc.Signal} draws a compiler warning that cannot be suppressed. */
    private static void handle(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            var run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
        } catch (ReflectiveOperationException e) {
            LOG.debug("this JVM lets no program handle SIG{}", name, e);
        }
    }
}
