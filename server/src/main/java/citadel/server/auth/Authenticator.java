package citadel.server.auth;

import citadel.engine.limits.RepeatedLine;
import citadel.engine.metrics.Metrics;
import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.pem.ReloadingValue;
import io.micrometer.core.instrument.Counter;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Decides each login, counts the refusals, and keeps the keys up to date. Safe on any thread, and never blocks. */
public final class Authenticator implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Authenticator.class);
    /** The limits on connections bound its queue: a waiting connection is not read, so it stays open and counted. */
    private final ExecutorService slowChecks = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory("login", true),
            new ThreadPoolExecutor.DiscardPolicy());

    private final LoginSettings settings;
    private final InstantSource clock;
    private final Supplier<List<TokenKey>> keys;
    private final @Nullable ReloadingValue<List<TokenKey>> reloading;
    private final @Nullable JwksCache issuer;
    private final Counter badTokens;
    private final Counter missingTokens;
    /** One for each cause, so that a common cause hides no other. The set of causes is small and fixed. */
    private final Map<String, RepeatedLine> warnings = new ConcurrentHashMap<>();

    /** Reads the key file, if the settings name one. It does not wait for an issuer, which may be down. */
    public Authenticator(LoginSettings settings, Metrics metrics, InstantSource clock) throws ConfigException {
        this.settings = settings;
        this.clock = clock;
        badTokens = metrics.refusals("bad_token");
        missingTokens = metrics.refusals("login_required");
        JwksCache cache = settings.jwksUrl() == null
                ? null
                : new JwksCache(new JwksClient(settings.jwksUrl(), JwksClient.TIMEOUT), settings.algorithm(), clock);
        issuer = cache;
        List<TokenKey> first = cache == null ? TokenKeys.require(settings) : List.of();
        if (settings.secret() != null || !settings.takesTokens()) {
            reloading = null;
            keys = () -> first;
            return;
        }
        ReloadingValue.Loader<List<TokenKey>> loader = old -> cache == null ? TokenKeys.load(settings) : cache.get();
        reloading = new ReloadingValue<>("the login keys", first, loader, Authenticator::logChange);
        keys = reloading::current;
        var unused = reloading.reloadNow(loader);
    }

    /** Loads the keys once, also from an issuer, and so may block. */
    public static void checkKeys(LoginSettings settings) throws ConfigException {
        TokenKeys.require(settings);
    }

    /**
     * Where to call {@link #logIn} for this token, or null if that takes only microseconds and can be done at once. For
     * a key that is not known yet, the executor first waits for the issuer, and no other login waits with it.
     */
    public @Nullable Executor executorFor(byte[] token) {
        List<TokenKey> candidates = TokenChecker.keysFor(token, keys.get());
        if (candidates == null) {
            return null;
        }
        JwksCache cache = issuer;
        if (candidates.isEmpty() && cache != null && reloading != null) {
            var refreshed = reloading.reloadNow(old -> cache.refresh());
            return check -> {
                var unused = refreshed.thenRunAsync(check, slowChecks);
            };
        }
        return candidates.stream().anyMatch(TokenKey::isSlow) ? slowChecks : null;
    }

    /** Takes the body of a {@code login} frame, or no bytes for a client whose first frame is of another kind. */
    public Login logIn(byte[] token) {
        if (token.length == 0) {
            if (settings.guests()) {
                return new Login.Guest();
            }
            missingTokens.increment();
            return new Login.Refused(Login.Refused.LOGIN_REQUIRED, "this server needs a login token");
        }
        Login login = TokenChecker.check(token, keys.get(), settings, clock.instant());
        if (login instanceof Login.Refused refused) {
            badTokens.increment();
            warnings.computeIfAbsent(refused.detail(), cause -> new RepeatedLine(LOG, Level.WARN))
                    .next()
                    .log("refusing a login: " + refused.detail());
        }
        return login;
    }

    /** True while guests are barred and there is no key, as when the issuer cannot be reached. */
    public boolean admitsNobody() {
        return !settings.guests() && keys.get().isEmpty();
    }

    private static void logChange(List<TokenKey> keys) {
        if (keys.isEmpty()) {
            LOG.warn("no login key is left, so every token is refused");
        } else {
            LOG.atInfo().addKeyValue("keys", keys.size()).log("loaded new login keys");
        }
    }

    @Override
    public void close() {
        slowChecks.shutdownNow();
        if (reloading != null) {
            reloading.close();
        }
    }
}
