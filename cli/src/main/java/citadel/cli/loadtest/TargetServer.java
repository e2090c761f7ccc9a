package citadel.cli.loadtest;

import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The server or cluster under test.
 *
 * @param webSockets one or more, which the players use in turn
 * @param https the HTTP address of each node whose metrics are read
 */
public record TargetServer(
        List<URI> webSockets,
        List<URI> https,
        @Nullable String loginToken,
        @Nullable String httpToken) {
    public static final String LOGIN_TOKEN_VARIABLE = "CITADEL_LOGIN_TOKEN";

    /** Successive turns get successive addresses. */
    URI webSocket(int turn) {
        return webSockets.get(Math.floorMod(turn, webSockets.size()));
    }

    /** Without the tokens. */
    @Override
    public String toString() {
        return webSockets.stream().map(URI::toString).collect(Collectors.joining(", "));
    }
}
