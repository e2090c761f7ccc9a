package citadel.cli.loadtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What all the bots of one run share. For the clients' thread. */
record RunContext(
        LoadProfile load,
        TargetServer target,
        MapCatalog maps,
        WebSocketClients sockets,
        ClientStats stats,
        RandomGenerator random) {
    /** Null if players cannot walk that map. */
    @Nullable
    RandomWalk walkOn(String name) {
        LoadedMap map = maps.find(name);
        return map == null || map.level().navigator() == null ? null : new RandomWalk(map.level(), random);
    }

    /** The first frame of every client. With no token it logs in as a guest. */
    byte[] loginFrame() {
        byte[] token = Objects.requireNonNullElse(target.loginToken(), "").getBytes(UTF_8);
        return Frames.allocate(MessageKind.LOGIN, token.length).put(token).array();
    }
}
