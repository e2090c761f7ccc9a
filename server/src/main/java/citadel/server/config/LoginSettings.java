package citadel.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.settings.Rule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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

    private static final String REQUIRE_AUTH = "transport.auth.require_auth";
    private static final String ALLOW_GUESTS = "transport.auth.allow_guests";
    private static final String JWT = "transport.auth.jwt.";
    private static final int MIN_SECRET_BYTES = 32;

    private static final Rule<String> ALGORITHM = Rule.matching(
                    "HS, RS, PS or ES with 256, 384 or 512, as in \"RS256\"", "(?i)[HRPE]S(256|384|512)")
            .map(name -> name.toUpperCase(Locale.ROOT));

    /** A stray line end, or a byte that the locale could not decode, would make the secret differ from the issuer's. */
    private static final Rule<Secret> SECRET = Rule.text(
            "UTF-8 text of at least " + MIN_SECRET_BYTES + " bytes, on one line, with no space at either end",
            text -> text.getBytes(UTF_8).length >= MIN_SECRET_BYTES
                            && text.equals(text.strip())
                            && text.chars().noneMatch(c -> Character.isISOControl(c) || c == 0xFFFD)
                    ? new Secret(text)
                    : null);

    private static final Rule<Path> JWKS_PATH = Rule.text(
            "the path of a JSON file", text -> text.contains("{") || text.contains("://") ? null : Path.of(text));
    private static final Rule<URI> JWKS_URL =
            Rule.text("an https:// URL, or http:// on loopback, with no user name", LoginSettings::parseJwksUrl);
    private static final Rule<List<String>> AUDIENCES =
            new Rule<>("text that is not blank, or a list of such texts", raw -> {
                List<String> names = raw instanceof String one
                        ? List.of(one)
                        : Rule.NAMES.convert().apply(raw);
                return names == null || names.isEmpty() || names.stream().anyMatch(String::isBlank) ? null : names;
            });

    public boolean takesTokens() {
        return secret != null || publicKeyFile != null || jwksFile != null || jwksUrl != null;
    }

    static LoginSettings read(TomlFile in) {
        boolean required = in.get(
                REQUIRE_AUTH, false, Rule.BOOLEAN, "If true, every client needs a token, even with `allow_guests`.");
        boolean allowGuests = in.get(ALLOW_GUESTS, true, Rule.BOOLEAN, "If false, every client needs a token.");
        LoginSettings login = new LoginSettings(
                allowGuests && !required,
                in.find(
                        JWT + "secret",
                        SECRET.hidden(),
                        "The secret that [login tokens](../operate/access.md#logins) are signed with."),
                in.find(
                        JWT + "public_key_file",
                        TlsFiles.PEM_PATH,
                        "The public keys or certificates that tokens are checked with, instead of a secret."),
                in.find(JWT + "jwks_file", JWKS_PATH.hidden(), "A JSON Web Key Set, instead of a secret."),
                in.find(
                        JWT + "jwks_url",
                        JWKS_URL.hidden(),
                        "Where the issuer [publishes its keys](../operate/access.md#login-services), instead of a secret."),
                in.find(
                        JWT + "algorithm",
                        ALGORITHM,
                        "The only algorithm accepted. If unset, a key's own `alg`, or else HS256 for a secret, RS256"
                                + " for an RSA key, and the one that fits the curve for an EC key."),
                in.find(JWT + "issuer", Rule.TEXT, "If set, a token's `iss` must equal it."),
                in.findOr(
                        JWT + "audience",
                        List.of(),
                        AUDIENCES,
                        "A token's `aud` must hold one of them. If unset, a token that has an `aud` is refused."),
                in.get(JWT + "user_claim", "sub", Rule.TEXT, "The top-level claim that holds the user id."));
        List<String> sources = setKeys(in, "secret", "public_key_file", "jwks_file", "jwks_url");
        if (sources.size() > 1) {
            in.complain(
                    sources.get(1), "is set, and so is " + sources.get(0) + "; tokens are checked with one of the two");
        } else if (sources.isEmpty()) {
            requireKey(in, REQUIRE_AUTH, required, "true");
            requireKey(in, ALLOW_GUESTS, !allowGuests, "false");
            setKeys(in, "algorithm", "issuer", "audience", "user_claim")
                    .forEach(key -> requireKey(in, key, true, "set"));
        } else if (login.algorithm != null) {
            checkAlgorithm(in, login.algorithm, in.isSet(JWT + "secret"), login.secret);
        }
        return login;
    }

    private static List<String> setKeys(TomlFile in, String... names) {
        return Stream.of(names).map(JWT::concat).filter(in::isSet).toList();
    }

    /** Plain HTTP is allowed only on loopback, because anyone who can alter the keys in transit can log in as any user. */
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

    private static void requireKey(TomlFile file, String key, boolean needsOne, String state) {
        if (needsOne) {
            file.complain(
                    key,
                    "is " + state + ", but there is no key to check tokens with; set CITADEL_JWT_SECRET, or " + JWT
                            + "public_key_file, jwks_file or jwks_url");
        }
    }

    private static void checkAlgorithm(TomlFile file, String algorithm, boolean hasSecret, @Nullable Secret secret) {
        int hashBytes = Integer.parseInt(algorithm.substring(2)) / Byte.SIZE;
        if (algorithm.startsWith("HS") != hasSecret) {
            String needs = hasSecret ? "a public key and not a secret" : "a secret and not a public key";
            file.complain(JWT + "algorithm", "is " + algorithm + ", which takes " + needs);
        } else if (secret != null && secret.bytes().length < hashBytes) {
            file.complain(
                    JWT + "algorithm",
                    "is " + algorithm + ", which takes a secret of at least " + hashBytes + " bytes");
        }
    }
}
