package citadel.cluster.redis;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandTimeoutException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** A command or a connection failed. The message is for the operator, and never holds the password. */
public final class RedisFailure extends IOException {
    static final String NO_ANSWER = "it does not answer";
    static final String LOST = "the connection was lost";
    static final String SHARDED = "it runs in cluster mode, which spreads the keys of one script over several shards";
    static final String DENIED = "its ACL refuses the user: ";

    private static final long serialVersionUID = 1;

    private final boolean mayHaveRun;

    RedisFailure(String message, boolean mayHaveRun) {
        super(message);
        this.mayHaveRun = mayHaveRun;
    }

    /** Explains the failure of a future from this package, or of one that depends on it. */
    public static RedisFailure of(Throwable error) {
        Throwable root = error;
        while (root.getCause() != null && !(root instanceof SSLException)) {
            root = root.getCause();
        }
        if (root instanceof RedisFailure failure) {
            return failure;
        }
        String said =
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        if (root instanceof RedisCommandExecutionException) {
            return new RedisFailure(refusal(said), false);
        } else if (root instanceof RedisCommandTimeoutException) {
            return new RedisFailure(NO_ANSWER, true);
        } else if (root instanceof ClosedChannelException) {
            return new RedisFailure(LOST, true);
        } else if (root instanceof UnknownHostException) {
            return new RedisFailure("its host name is unknown", false);
        }
        return new RedisFailure(root instanceof SSLException ? "TLS failed: " + said : said, true);
    }

    /** False if the command was never sent, or Redis answered with an error. True if the reply was lost. */
    public boolean mayHaveRun() {
        return mayHaveRun;
    }

    private static String refusal(String said) {
        if (said.contains("not allowed in cluster mode")) {
            return SHARDED;
        }
        return switch (said.split(" ", 2)[0]) {
            case "WRONGPASS" -> "it refuses the user or the password";
            case "NOAUTH" -> "it needs a password, as in redis://:password@host";
            case "READONLY" -> "it is a read-only replica, not the primary";
            case "CROSSSLOT", "MOVED", "CLUSTERDOWN" -> SHARDED;
            case "NOPERM" -> DENIED + said;
            case "OOM" -> "it is out of memory (maxmemory)";
            // Redis quotes the arguments of a command that it does not know, and those of a login hold the password.
            default -> "it answers: " + said.split(", with args beginning", 2)[0];
        };
    }
}
