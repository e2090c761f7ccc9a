package citadel.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.config.ConfigException;
import citadel.server.config.LoginSettings;
import citadel.server.config.Secret;
import citadel.server.pem.PemFile;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes login tokens for {@code citadel token}. */
public final class TokenMinter {
    private TokenMinter() {}

    /** A token that a server with these settings accepts. The private key is for settings that have a public one. */
    public static String mint(
            LoginSettings settings,
            @Nullable Path privateKey,
            String user,
            Map<String, Object> extraClaims,
            Instant now,
            Duration lifetime)
            throws ConfigException {
        List<TokenKey> keys = TokenKeys.require(settings);
        if (keys.isEmpty()) {
            throw new ConfigException(
                    "the settings have no key for tokens; set CITADEL_JWT_SECRET or transport.auth.jwt.public_key_file");
        }
        JWTClaimsSet.Builder builder = new JWTClaimsSet.Builder()
                .claim(settings.userClaim(), user)
                .issuer(settings.issuer())
                .audience(settings.audiences().stream().findFirst().orElse(null))
                .claim("iat", now.getEpochSecond())
                .claim("exp", now.plus(lifetime).getEpochSecond());
        extraClaims.forEach(builder::claim);
        JWTClaimsSet claims = builder.build();
        // The header must name the public half of the private key, and only a check shows which one that is.
        for (TokenKey key : keys) {
            SignedJWT jwt = new SignedJWT(
                    new JWSHeader.Builder(key.algorithm())
                            .type(JOSEObjectType.JWT)
                            .keyID(key.id())
                            .build(),
                    claims);
            try {
                jwt.sign(signer(settings.secret(), privateKey));
            } catch (JOSEException | IllegalArgumentException otherKindOfKey) {
                continue;
            }
            Login login = TokenChecker.check(jwt.serialize().getBytes(UTF_8), keys, settings, now);
            if (!(login instanceof Login.Refused refused)) {
                return jwt.serialize();
            }
            if (!refused.equals(TokenChecker.WRONG_SIGNATURE)) {
                throw new ConfigException("the server would refuse this token: " + refused.detail());
            }
        }
        throw new ConfigException(
                "--private-key does not belong to a public key of the settings; name the other half of one of them");
    }

    private static JWSSigner signer(@Nullable Secret secret, @Nullable Path keyFile)
            throws ConfigException, JOSEException {
        if (secret != null) {
            if (keyFile != null) {
                throw new ConfigException("the settings have a secret, which signs the token; leave --private-key out");
            }
            return new MACSigner(secret.bytes());
        }
        if (keyFile == null) {
            throw new ConfigException("the settings have a public key; name its private key with --private-key");
        }
        PrivateKey key = PemFile.read(keyFile, "--private-key").privateKey();
        return key instanceof ECPrivateKey ec ? new ECDSASigner(ec) : new RSASSASigner(key);
    }
}
