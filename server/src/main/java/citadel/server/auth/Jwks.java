package citadel.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.config.ConfigException;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.KeyType;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.security.KeyException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a JSON Web Key Set. A key that cannot be used is skipped, as section 5 of RFC 7517 asks. */
final class Jwks {
    static final int MAX_BYTES = 256 << 10;
    static final String NO_USABLE_KEY = "has no key that can check tokens; it needs a signing key that is RSA of at"
            + " least 2048 bits or EC on P-256, P-384 or P-521, and that suits transport.auth.jwt.algorithm";

    private static final int MAX_KEYS = 100;
    /** Null is included, so that a key which does not state its use is accepted. */
    private static final JWKMatcher SIGNING_KEYS = new JWKMatcher.Builder()
            .keyTypes(KeyType.RSA, KeyType.EC)
            .keyUses(KeyUse.SIGNATURE, null)
            .build();

    private Jwks() {}

    /** Messages start with {@code source}, and never quote the text, which could hold a private key. */
    static JWKSet parse(byte[] json, String source) throws ConfigException {
        if (json.length > MAX_BYTES) {
            throw tooLarge(source);
        }
        Map<String, Object>[] entries;
        try {
            entries = JSONObjectUtils.getJSONObjectArray(JSONObjectUtils.parse(new String(json, UTF_8)), "keys");
        } catch (ParseException | RuntimeException e) {
            entries = null;
        }
        if (entries == null) {
            throw new ConfigException(source + " is not a JSON Web Key Set, which is UTF-8 text of the form"
                    + " {\"keys\": [...]}; an issuer lists its own as jwks_uri in /.well-known/openid-configuration");
        }
        if (entries.length > MAX_KEYS) {
            throw new ConfigException(source + " is above the limit of " + MAX_KEYS + " keys for a key set");
        }
        List<JWK> keys = new ArrayList<>();
        for (Map<String, Object> entry : entries) {
            try {
                keys.add(JWK.parse(entry));
            } catch (ParseException | RuntimeException malformed) {
                // The other keys still work.
            }
        }
        return new JWKSet(keys);
    }

    static ConfigException tooLarge(String source) {
        return new ConfigException(source + " is above the limit of " + (MAX_BYTES >> 10) + " KiB for a key set");
    }

    /** With an algorithm, only the keys that suit it. */
    static List<TokenKey> usableKeys(JWKSet set, @Nullable String algorithm) {
        List<TokenKey> keys = new ArrayList<>();
        for (JWK key : set.filter(SIGNING_KEYS).getKeys()) {
            String stated = Objects.toString(key.getAlgorithm(), algorithm);
            try {
                if (algorithm == null || algorithm.equals(stated)) {
                    keys.add(TokenKey.of(key.getKeyID(), ((AsymmetricJWK) key).toPublicKey(), stated));
                }
            } catch (JOSEException | KeyException unusable) {
                // The other keys still work.
            }
        }
        return List.copyOf(keys);
    }
}
