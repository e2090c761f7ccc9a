package citadel.server.auth;

import citadel.io.FileErrors;
import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.config.Secret;
import citadel.server.pem.PemFile;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Loads the keys that the settings name. Each call reads the file or asks the issuer, and so blocks. */
final class TokenKeys {
    private TokenKeys() {}

    /** As {@link #load}, but a key set with no usable key is an error. */
    static List<TokenKey> require(LoginSettings settings) throws ConfigException {
        List<TokenKey> keys = load(settings);
        if (keys.isEmpty() && settings.takesTokens()) {
            Path file = settings.jwksFile();
            throw new ConfigException((file != null ? nameOf(file) : JwksClient.SETTING) + " " + Jwks.NO_USABLE_KEY);
        }
        return keys;
    }

    static List<TokenKey> load(LoginSettings settings) throws ConfigException {
        String algorithm = settings.algorithm();
        Secret secret = settings.secret();
        if (secret != null) {
            JWSAlgorithm hmac = JWSAlgorithm.parse(Objects.requireNonNullElse(algorithm, "HS256"));
            return List.of(new TokenKey(null, hmac, new SecretKeySpec(secret.bytes(), "HMAC")));
        }
        if (settings.publicKeyFile() != null) {
            return fromPem(PemFile.read(settings.publicKeyFile(), "transport.auth.jwt.public_key_file"), algorithm);
        }
        if (settings.jwksFile() != null) {
            return Jwks.usableKeys(readJwks(settings.jwksFile()), algorithm);
        }
        if (settings.jwksUrl() != null) {
            return Jwks.usableKeys(new JwksClient(settings.jwksUrl(), JwksClient.TIMEOUT).fetch(), algorithm);
        }
        return List.of();
    }

    private static List<TokenKey> fromPem(PemFile file, @Nullable String algorithm) throws ConfigException {
        List<TokenKey> keys = new ArrayList<>();
        for (PublicKey key : file.publicKeys()) {
            try {
                keys.add(TokenKey.of(null, key, algorithm));
            } catch (KeyException e) {
                throw file.problem("holds " + e.getMessage());
            }
        }
        if (keys.size() > TokenChecker.MAX_KEYS_TRIED) {
            throw file.problem("holds more than " + TokenChecker.MAX_KEYS_TRIED
                    + " keys; remove those that are out of use, or use jwks_file");
        }
        return List.copyOf(keys);
    }

    private static JWKSet readJwks(Path file) throws ConfigException {
        try (InputStream in = Files.newInputStream(file)) {
            return Jwks.parse(in.readNBytes(Jwks.MAX_BYTES + 1), nameOf(file));
        } catch (IOException e) {
            throw new ConfigException(nameOf(file) + " cannot be read: " + FileErrors.reason(e));
        }
    }

    private static String nameOf(Path jwksFile) {
        return jwksFile + " (transport.auth.jwt.jwks_file)";
    }
}
