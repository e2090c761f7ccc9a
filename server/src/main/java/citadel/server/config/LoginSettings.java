package citadel.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may log in. At most one of the secret, the two files and the URL is set; with none, every token is refused.
 *
 * @param guests whether a client with no token is let in
 * @param algorithm null for the usual one of each key
 * @param audiences a token must name one of them, or have no audience if there are none
 */
public record LoginSettings(
        boolean guests,
        @Nullable Secret secret,
        @Nullable Path publicKeyFile,
        @Nullable Path jwksFile,
        @Nullable URI jwksUrl,
        @Nullable String algorithm,
        @Nullable String issuer,
        List<String> audiences,
        String userClaim) {

    private static final List<String> ALGORITHMS = List.of(
            "HS256", "HS384", "HS512", "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512");
    private static final int MIN_SECRET_BYTES = 32;

    static final Rule<String> ALGORITHM = Rule.text("HS, RS, PS or ES with 256, 384 or 512, as in \"RS256\"", text -> {
        String name = text.toUpperCase(Locale.ROOT);
        return ALGORITHMS.contains(name) ? name : null;
    });

    /** A line end or a byte that the locale could not read would make it another secret than the issuer's. */
    static final Rule<Secret> SECRET = Rule.text(
            "UTF-8 text of at least " + MIN_SECRET_BYTES + " bytes, on one line, with no space at either end",
            text -> text.getBytes(UTF_8).length >= MIN_SECRET_BYTES
                            && text.equals(text.strip())
                            && text.chars().noneMatch(c -> Character.isISOControl(c) || c == 0xFFFD)
                    ? new Secret(text)
                    : null);

    static final Rule<Path> JWKS_PATH = Rule.text(
            "the path of a JSON file", text -> text.contains("{") || text.contains("://") ? null : Path.of(text));
    static final Rule<URI> JWKS_URL =
            Rule.text("an https:// URL, or http:// on loopback, with no user name", LoginSettings::parseJwksUrl);
    static final Rule<List<String>> AUDIENCES = new Rule<>("text that is not blank, or a list of such texts", raw -> {
        List<String> names =
                raw instanceof String one ? List.of(one) : Rule.NAMES.convert().apply(raw);
        return names == null || names.isEmpty() || names.stream().anyMatch(String::isBlank) ? null : names;
    });

    public boolean takesTokens() {
        return secret != null || publicKeyFile != null || jwksFile != null || jwksUrl != null;
    }

    static LoginSettings read(TomlFile file) {
        boolean required = file.get(Keys.REQUIRE_AUTH);
        boolean allowGuests = file.get(Keys.ALLOW_GUESTS);
        LoginSettings login = new LoginSettings(
                allowGuests && !required,
                file.find(Keys.JWT_SECRET),
                file.find(Keys.JWT_PUBLIC_KEY),
                file.find(Keys.JWKS_FILE),
                file.find(Keys.JWKS_URL),
                file.find(Keys.JWT_ALGORITHM),
                file.find(Keys.JWT_ISSUER),
                Objects.requireNonNullElse(file.find(Keys.JWT_AUDIENCE), List.of()),
                file.get(Keys.JWT_USER_CLAIM));
        List<Key<?>> sources = Stream.<Key<?>>of(Keys.JWT_SECRET, Keys.JWT_PUBLIC_KEY, Keys.JWKS_FILE, Keys.JWKS_URL)
                .filter(file::isSet)
                .toList();
        if (sources.size() > 1) {
            file.complain(
                    sources.get(1),
                    "is set, and so is " + sources.get(0).name() + "; tokens are checked with one of the two");
        } else if (sources.isEmpty()) {
            requireKey(file, Keys.REQUIRE_AUTH, required, "true");
            requireKey(file, Keys.ALLOW_GUESTS, !allowGuests, "false");
            Stream.of(Keys.JWT_ALGORITHM, Keys.JWT_ISSUER, Keys.JWT_AUDIENCE, Keys.JWT_USER_CLAIM)
                    .forEach(key -> requireKey(file, key, file.isSet(key), "set"));
        } else if (login.algorithm != null) {
            checkAlgorithm(file, login.algorithm, file.isSet(Keys.JWT_SECRET), login.secret);
        }
        return login;
    }

    /** Whoever can change the keys on their way here can log in as anyone, so plain HTTP must not leave the machine. */
    private static @Nullable URI parseJwksUrl(String text) {
        try {
            URI url = new URI(text.strip());
            String host = url.getHost();
            if (host == null || url.getUserInfo() != null || url.getPort() > Addresses.MAX_PORT) {
                return null;
            }
            InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
            boolean local = address != null ? address.isLoopbackAddress() : host.equalsIgnoreCase("localhost");
            return "https".equalsIgnoreCase(url.getScheme()) || (local && "http".equalsIgnoreCase(url.getScheme()))
                    ? url
                    : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    private static void requireKey(TomlFile file, Key<?> key, boolean needsOne, String state) {
        if (needsOne) {
            file.complain(
                    key,
                    "is " + state + ", but there is no key to check tokens with; set CITADEL_JWT_SECRET, or "
                            + Keys.JWT_PUBLIC_KEY.name() + ", jwks_file or jwks_url");
        }
    }

    private static void checkAlgorithm(TomlFile file, String algorithm, boolean hasSecret, @Nullable Secret secret) {
        int hashBytes = Integer.parseInt(algorithm.substring(2)) / Byte.SIZE;
        if (algorithm.startsWith("HS") != hasSecret) {
            String needs = hasSecret ? "a public key and not a secret" : "a secret and not a public key";
            file.complain(Keys.JWT_ALGORITHM, "is " + algorithm + ", which takes " + needs);
        } else if (secret != null && secret.bytes().length < hashBytes) {
            file.complain(
                    Keys.JWT_ALGORITHM,
                    "is " + algorithm + ", which takes a secret of at least " + hashBytes + " bytes");
        }
    }
}
