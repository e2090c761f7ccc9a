package citadel.cluster.link;

import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v1CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * A key and certificate that live and die with the process. TLS only proves that the other side holds the key of the
 * certificate that it shows. {@link LinkHandshake} then decides by the fingerprint, so names, dates and issuers mean nothing.
 */
record NodeKey(SslContext calling, SslContext answering, String fingerprint) {
    private static final X500Name NAME = new X500Name("CN=citadel node");
    private static final Instant NO_EXPIRY = Instant.parse("9999-12-31T23:59:59Z");

    static NodeKey generate() throws SSLException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            X509Certificate certificate = new JcaX509CertificateConverter()
                    .getCertificate(new JcaX509v1CertificateBuilder(
                                    NAME,
                                    BigInteger.ONE,
                                    Date.from(Instant.EPOCH),
                                    Date.from(NO_EXPIRY),
                                    NAME,
                                    keys.getPublic())
                            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
            return new NodeKey(
                    build(SslContextBuilder.forClient().keyManager(keys.getPrivate(), certificate)),
                    build(SslContextBuilder.forServer(keys.getPrivate(), certificate)
                            .clientAuth(ClientAuth.REQUIRE)),
                    fingerprintOf(certificate));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new SSLException("cannot make a certificate for the link between nodes: " + e.getMessage(), e);
        }
    }

    /** The fingerprint of the other side, once the TLS handshake is done. */
    static String fingerprintOf(SslHandler tls) throws SSLPeerUnverifiedException, GeneralSecurityException {
        return fingerprintOf((X509Certificate) tls.engine().getSession().getPeerCertificates()[0]);
    }

    private static String fingerprintOf(X509Certificate certificate) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    }

    private static SslContext build(SslContextBuilder builder) throws SSLException {
        return builder.sslProvider(SslProvider.JDK)
                .protocols("TLSv1.3")
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                // No session is ever resumed, and unknown callers should not fill the cache.
                .sessionCacheSize(1)
                .build();
    }
}
