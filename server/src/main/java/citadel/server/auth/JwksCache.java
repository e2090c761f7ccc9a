package citadel.server.auth;

import citadel.engine.limits.RepeatedLine;
import citadel.server.config.ConfigException;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.CachingJWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.jwk.source.OutageTolerantJWKSetSource;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.jwk.source.RateLimitedJWKSetSource;
import com.nimbusds.jose.proc.SecurityContext;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** An issuer's keys behind Nimbus's cache and rate limit. They block during a download, so call from one background thread. */
final class JwksCache {
    private static final Logger LOG = LoggerFactory.getLogger(JwksCache.class);
    private static final long TIME_TO_LIVE_MS = Duration.ofMinutes(5).toMillis();
    /** Nimbus allows two downloads in each interval. */
    private static final long RATE_INTERVAL_MS = Duration.ofSeconds(30).toMillis();

    private static final long LONGEST_OUTAGE_MS = Duration.ofDays(1).toMillis();

    private final JWKSetSource<SecurityContext> source;
    private final @Nullable String algorithm;
    private final InstantSource clock;
    private JWKSet latest = new JWKSet();

    JwksCache(JwksClient client, @Nullable String algorithm, InstantSource clock) {
        this.algorithm = algorithm;
        this.clock = clock;
        var tolerant = new OutageTolerantJWKSetSource<>(new Download(client), LONGEST_OUTAGE_MS, null);
        var limited = new RateLimitedJWKSetSource<>(tolerant, RATE_INTERVAL_MS, null);
        source = new CachingJWKSetSource<>(limited, TIME_TO_LIVE_MS, JwksClient.TIMEOUT.toMillis(), null);
    }

    /** Downloads the keys if the cached ones have expired. */
    List<TokenKey> get() {
        return keys(JWKSetCacheRefreshEvaluator.noRefresh());
    }

    /** Downloads the keys unless the rate limit forbids it. */
    List<TokenKey> refresh() {
        return keys(JWKSetCacheRefreshEvaluator.referenceComparison(latest));
    }

    private List<TokenKey> keys(JWKSetCacheRefreshEvaluator when) {
        try {
            latest = source.getJWKSet(when, clock.millis(), null);
        } catch (RateLimitReachedException e) {
            // The last download is recent, so its outcome stands.
        } catch (KeySourceException outageTooLong) {
            latest = new JWKSet();
        }
        return Jwks.usableKeys(latest, algorithm);
    }

    private final class Download implements JWKSetSource<SecurityContext> {
        private final JwksClient client;
        private final RepeatedLine failures = RepeatedLine.oncePerCause(LOG, Level.WARN, 16);

        Download(JwksClient client) {
            this.client = client;
        }

        @Override
        public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator when, long nowMillis, @Nullable SecurityContext context)
                throws JWKSetUnavailableException {
            try {
                JWKSet set = client.fetch();
                report(
                        Jwks.usableKeys(set, algorithm).isEmpty()
                                ? JwksClient.SETTING + " " + Jwks.NO_USABLE_KEY
                                : null);
                return set;
            } catch (ConfigException e) {
                report(e.getMessage());
                throw new JWKSetUnavailableException(e.getMessage(), e);
            }
        }

        private void report(@Nullable String problem) {
            if (problem == null) {
                failures.reset();
            } else {
                failures.next(problem).addKeyValue("error", problem).log("cannot get the issuer's login keys");
            }
        }

        @Override
        public void close() {}
    }
}
