package citadel.server.auth;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import java.security.Key;
import java.security.KeyException;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key that checks tokens, with the one algorithm that it may be used for.
 *
 * @param id the {@code kid}, or null for a key that is tried whatever a token names
 */
record TokenKey(@Nullable String id, JWSAlgorithm algorithm, Key key) {
    private static final int MIN_RSA_BITS = 2048;
    private static final Map<Curve, JWSAlgorithm> CURVES =
            Map.of(Curve.P_256, JWSAlgorithm.ES256, Curve.P_384, JWSAlgorithm.ES384, Curve.P_521, JWSAlgorithm.ES512);

    /**
     * A public key, if it is strong enough and suits the algorithm.
     *
     * @param algorithm null for the usual one of the key
     * @throws KeyException with a message that completes "The file holds ..."
     */
    static TokenKey of(@Nullable String id, PublicKey key, @Nullable String algorithm) throws KeyException {
        JWSAlgorithm usual = usualAlgorithm(key);
        JWSAlgorithm chosen = JWSAlgorithm.parse(Objects.requireNonNullElse(algorithm, usual.getName()));
        if (key instanceof RSAPublicKey ? !JWSAlgorithm.Family.RSA.contains(chosen) : !chosen.equals(usual)) {
            throw new KeyException("a key for " + usual + ", but the algorithm is " + chosen
                    + "; change the key or transport.auth.jwt.algorithm");
        }
        return new TokenKey(id, chosen, key);
    }

    private static JWSAlgorithm usualAlgorithm(PublicKey key) throws KeyException {
        if (key instanceof RSAPublicKey rsa) {
            if (rsa.getModulus().bitLength() < MIN_RSA_BITS) {
                throw new KeyException("an RSA key that is too weak; use one of at least " + MIN_RSA_BITS + " bits");
            }
            return JWSAlgorithm.RS256;
        }
        Curve curve = key instanceof ECPublicKey ec ? Curve.forECParameterSpec(ec.getParams()) : null;
        JWSAlgorithm algorithm = curve == null ? null : CURVES.get(curve);
        if (algorithm == null) {
            throw new KeyException("a kind of key that cannot check tokens; use RSA, or EC on P-256, P-384 or P-521");
        }
        return algorithm;
    }

    boolean matches(@Nullable String tokenKeyId) {
        return id == null || tokenKeyId == null || id.equals(tokenKeyId);
    }

    /** Whether a check takes milliseconds and not microseconds. */
    boolean isSlow() {
        return key instanceof ECPublicKey;
    }
}
