package citadel.server.auth;

import static citadel.server.auth.Login.Refused.badToken;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.config.LoginSettings;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.proc.JWSVerifierFactory;
import com.nimbusds.jwt.JWTClaimNames;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a JSON Web Token's signature and claims. */
final class TokenChecker {
    static final Login WRONG_SIGNATURE = badToken("the token's signature is wrong");
    /** A limit on work, since a forged token is checked against every key that it could be meant for. */
    static final int MAX_KEYS_TRIED = 4;

    private static final int MAX_TOKEN_BYTES = 8192;
    private static final int MAX_USER_ID_BYTES = 256;
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);
    private static final Duration CENTURY = Duration.ofDays(36_525);
    private static final JWSVerifierFactory VERIFIERS = new DefaultJWSVerifierFactory();

    private TokenChecker() {}

    /** The keys that the token could be meant for, or null if it is refused whatever the keys are. */
    static @Nullable List<TokenKey> keysFor(byte[] token, List<TokenKey> keys) {
        try {
            return token.length == 0 || token.length > MAX_TOKEN_BYTES
                    ? null
                    : keysFor(parse(token).getHeader(), keys);
        } catch (ParseException | RuntimeException e) {
            return null;
        }
    }

    private static List<TokenKey> keysFor(JWSHeader header, List<TokenKey> keys) {
        return keys.stream().filter(key -> key.matches(header.getKeyID())).toList();
    }

    static Login check(byte[] token, List<TokenKey> keys, LoginSettings settings, Instant now) {
        if (keys.isEmpty()) {
            return badToken(
                    settings.takesTokens()
                            ? "this server has no key to check tokens with now; try again later"
                            : "this server accepts no login tokens");
        }
        if (token.length > MAX_TOKEN_BYTES) {
            return badToken("the token is longer than " + MAX_TOKEN_BYTES + " bytes");
        }
        try {
            SignedJWT jwt = parse(token);
            Login refusal = checkSignature(jwt, keys);
            return refusal != null ? refusal : checkClaims(jwt.getPayload(), settings, now);
        } catch (ParseException | JOSEException | RuntimeException e) {
            // The library's messages quote the token, and some odd headers make it throw unchecked exceptions.
            return badToken("the token is not a well-formed, signed JWT");
        }
    }

    private static SignedJWT parse(byte[] token) throws ParseException {
        return SignedJWT.parse(new String(token, UTF_8));
    }

    /** Null if the signature is good. */
    private static @Nullable Login checkSignature(SignedJWT jwt, List<TokenKey> keys) throws JOSEException {
        JWSHeader header = jwt.getHeader();
        List<TokenKey> named = keysFor(header, keys);
        if (named.isEmpty()) {
            return badToken("the token's key (kid) is not in the key set");
        }
        List<TokenKey> suited = named.stream()
                .filter(key -> key.algorithm().equals(header.getAlgorithm()))
                .toList();
        if (suited.isEmpty()) {
            return badToken("the token is not signed with " + named.get(0).algorithm());
        }
        if (suited.size() > MAX_KEYS_TRIED) {
            return badToken("the token could be for more than " + MAX_KEYS_TRIED + " keys; it must name one (kid)");
        }
        for (TokenKey key : suited) {
            if (jwt.verify(VERIFIERS.createJWSVerifier(header, key.key()))) {
                return null;
            }
        }
        return WRONG_SIGNATURE;
    }

    private static Login checkClaims(Payload signed, LoginSettings settings, Instant now) throws ParseException {
        Map<String, Object> payload = signed.toJSONObject();
        JWTClaimsSet claims = JWTClaimsSet.parse(payload);
        if (claims.getExpirationTime() == null) {
            return badToken("the token has no expiry (exp)");
        }
        if (!claims.getExpirationTime().toInstant().isAfter(now.minus(CLOCK_SKEW))) {
            return badToken("the token has expired");
        }
        if (claims.getExpirationTime().toInstant().isAfter(now.plus(CENTURY))) {
            return badToken("the token's expiry (exp) is over 100 years away; is it in milliseconds, not seconds?");
        }
        if (claims.getNotBeforeTime() != null
                && claims.getNotBeforeTime().toInstant().isAfter(now.plus(CLOCK_SKEW))) {
            return badToken("the token is not valid yet (nbf)");
        }
        if (settings.issuer() != null && !settings.issuer().equals(claims.getIssuer())) {
            return badToken("the token is from another issuer (iss) than transport.auth.jwt.issuer");
        }
        // RFC 7519, section 4.1.3. Some issuers sign for all their customers with the same keys.
        if (settings.audiences().isEmpty()) {
            if (payload.get(JWTClaimNames.AUDIENCE) != null) {
                return badToken("the token has an audience (aud), but transport.auth.jwt.audience is not set");
            }
        } else if (Collections.disjoint(claims.getAudience(), settings.audiences())) {
            return badToken("the token is for another audience (aud) than transport.auth.jwt.audience");
        }
        return user(payload.get(settings.userClaim()), signed.toString());
    }

    private static Login user(@Nullable Object claim, String claims) {
        // The parser rounds any other number to a double, which two users could share.
        if (claim instanceof Number && !(claim instanceof Long)) {
            return badToken("the token's user id is a number that is not a 64-bit integer; send it as text");
        }
        String user = claim instanceof String || claim instanceof Long ? claim.toString() : "";
        // Half a surrogate pair would turn into "?" on the wire, and so into someone else's id.
        if (user.isEmpty()
                || user.getBytes(UTF_8).length > MAX_USER_ID_BYTES
                || !UTF_8.newEncoder().canEncode(user)) {
            return badToken("the token has no user id of 1 to " + MAX_USER_ID_BYTES
                    + " bytes in the claim that transport.auth.jwt.user_claim names");
        }
        return new Login.User(user, claims);
    }
}
