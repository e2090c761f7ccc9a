package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.metrics.Metrics;
import citadel.server.config.HttpSettings;
import citadel.server.config.Secret;
import io.micrometer.core.instrument.Counter;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may reach the router. No refusal quotes the request. Safe on any thread. */
final class AccessGuard {
    private static final Pattern AUTHORITY = Pattern.compile("(\\[[^\\]]+]|[^:]+?)\\.?(?::\\d{1,5})?");
    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";
    /** The values of Sec-Fetch-Site for our own pages and for the user. Another port of this host has neither. */
    private static final List<String> OWN_SITE = List.of("same-origin", "none");
    /** These headers reveal a proxy that the settings do not mention. */
    private static final List<String> PROXY_HEADERS =
            List.of("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via");

    private final HttpSettings settings;
    private final Counter badHosts;
    private final Counter badOrigins;
    private final Counter badTokens;

    AccessGuard(HttpSettings settings, Metrics metrics) {
        this.settings = settings;
        badHosts = metrics.refusals("http_host");
        badOrigins = metrics.refusals("http_origin");
        badTokens = metrics.refusals("http_token");
    }

    /** Null if the request may pass. */
    @Nullable
    Response refusal(Router router, String method, String path, HttpHeaders headers) {
        boolean health = path.equals(Health.PATH);
        List<String> hosts = headers.getAll("host");
        // Load balancers probe with host names of their own, and an exposed /health is public anyway.
        if (!(health && settings.exposed()) && !hosts.stream().allMatch(this::isOurs)) {
            badHosts.increment();
            return Response.error(403, "the Host header names another server; list the name in http.allowed_hosts");
        }
        if (!headers.getAll("origin").stream().allMatch(origin -> isSameOrigin(origin, hosts))
                || (isFromAnotherSite(headers) && !(isNavigation(method, headers) && router.isEntrance(path)))) {
            badOrigins.increment();
            return Response.error(403, "pages of other origins may not call this server");
        }
        return health ? null : checkToken(headers);
    }

    /**
     * Null if a request that has passed the other {@code refusal} may use this route. A proxy that adds no header makes
     * the whole internet look local, so being local is not enough for a route that changes the game.
     */
    @Nullable
    Response refusal(Router.Route route) {
        if (!route.needsToken() || settings.token() != null) {
            return null;
        }
        badTokens.increment();
        return Response.error(
                        401,
                        "this needs a token even on the server's own machine, and the server has none;"
                                + " set CITADEL_HTTP_TOKEN or http.token")
                .with("www-authenticate", "Bearer");
    }

    /** A browser sends no Origin for an image, a script or a frame, but it does say which site's page asked. */
    private static boolean isFromAnotherSite(HttpHeaders headers) {
        return !OWN_SITE.containsAll(headers.getAll("sec-fetch-site"));
    }

    private static boolean isNavigation(String method, HttpHeaders headers) {
        return method.equals("GET") && headers.contains("sec-fetch-dest", "document", false);
    }

    private @Nullable Response checkToken(HttpHeaders headers) {
        Secret token = settings.token();
        String authorization = headers.get("authorization", "");
        boolean allowed = token != null
                ? token.matches(offeredToken(authorization))
                : !settings.exposed() && PROXY_HEADERS.stream().noneMatch(headers::contains);
        if (allowed) {
            return null;
        }
        badTokens.increment();
        String remedy = token != null
                ? "send Authorization: Bearer TOKEN, or give it as the password"
                : "this server has none; set http.token";
        // Basic makes a browser ask its user for the token.
        String challenge = token == null || hasScheme(authorization, BEARER) ? "Bearer" : "Basic realm=\"Citadel\"";
        return Response.error(401, "all but /health needs a token: " + remedy).with("www-authenticate", challenge);
    }

    /** A bearer token, or the password of HTTP Basic under any user name; else "", which no token is. */
    private static String offeredToken(String authorization) {
        String credentials =
                authorization.substring(authorization.indexOf(' ') + 1).strip();
        if (!hasScheme(authorization, BASIC)) {
            return hasScheme(authorization, BEARER) ? credentials : "";
        }
        try {
            String pair = new String(Base64.getDecoder().decode(credentials), UTF_8);
            return pair.contains(":") ? pair.substring(pair.indexOf(':') + 1) : "";
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    private static boolean hasScheme(String authorization, String scheme) {
        return authorization.regionMatches(true, 0, scheme, 0, scheme.length());
    }

    /** Stops DNS rebinding: a page that points its own name at our address still sends that name as the host. */
    private boolean isOurs(String authority) {
        Matcher parts = AUTHORITY.matcher(authority.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return false;
        }
        String host = parts.group(1);
        return host.equals("localhost")
                || NetUtil.isValidIpV4Address(host)
                || NetUtil.isValidIpV6Address(host)
                || settings.allowedHosts().contains(host);
    }

    private static boolean isSameOrigin(String origin, List<String> hosts) {
        return hosts.size() == 1
                && (origin.equalsIgnoreCase("http://" + hosts.get(0))
                        || origin.equalsIgnoreCase("https://" + hosts.get(0)));
    }
}
