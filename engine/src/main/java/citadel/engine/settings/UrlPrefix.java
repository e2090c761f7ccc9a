package citadel.engine.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code runtime.http_allow}. It is compared with a parsed URL, the same one that is then sent.
 *
 * @param scheme in lower case, as is the host
 * @param path as it was written, with its percent signs; at least a slash
 */
public record UrlPrefix(String scheme, String host, int port, String path) {
    /** Each proxy on the way may decode a path once more. */
    private static final int MAX_DECODINGS = 4;

    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /**
     * A segment that some web server takes for "..": between slashes or backslashes, padded with spaces, or cut short by
     * a parameter, a query or a control character. Bytes that are not UTF-8, and IIS's %u, could spell one too.
     */
    private static final Pattern PARENT_SEGMENT = Pattern.compile(
            "[/\\\\][\\s+]*+\\.[\\s+]*+\\.[\\s+.]*+($|[/\\\\;?#\\p{Cntrl}])|\\uFFFD|%[uU]\\p{XDigit}{4}");

    /** Null unless the text is an http or https URL with no user, query, fragment, wildcard or "..". */
    public static @Nullable UrlPrefix parse(String text) {
        try {
            URI url = new URI(text);
            UrlPrefix prefix = of(url);
            boolean isPlain = url.getRawQuery() == null && url.getRawFragment() == null && text.matches("[!-~&&[^*]]+");
            return isPlain ? prefix : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** Whether the URL has this scheme, host and port, and a path that begins with these whole segments and stays there. */
    public boolean admits(URI url) {
        UrlPrefix other = of(url);
        return other != null
                && scheme.equals(other.scheme)
                && host.equals(other.host)
                && port == other.port
                && (other.path.equals(path) || other.path.startsWith(path.endsWith("/") ? path : path + "/"));
    }

    private static @Nullable UrlPrefix of(URI url) {
        String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        int usualPort = scheme.equals("https") ? 443 : 80;
        int port = url.getPort() < 0 ? usualPort : url.getPort();
        if (!(scheme.equals("http") || scheme.equals("https"))
                || url.getHost() == null
                || url.getRawUserInfo() != null
                || port == 0
                || port > 0xFFFF
                || mayLeadUp(url.getRawPath())) {
            return null;
        }
        String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
        return new UrlPrefix(scheme, url.getHost().toLowerCase(Locale.ROOT), port, path);
    }

    /** Such a path is refused and not resolved, because the backend may resolve it in another way than we would. */
    private static boolean mayLeadUp(String rawPath) {
        String path = rawPath;
        for (int i = 0; i <= MAX_DECODINGS && !PARENT_SEGMENT.matcher(path).find(); i++) {
            String escaped = LONE_PERCENT.matcher(path).replaceAll("%25").replace("+", "%2B");
            // This form turns full-width dots and slashes into plain ones.
            String decoded = Normalizer.normalize(URLDecoder.decode(escaped, UTF_8), Normalizer.Form.NFKC);
            if (decoded.equals(path)) {
                return false;
            }
            path = decoded;
        }
        return true;
    }
}
