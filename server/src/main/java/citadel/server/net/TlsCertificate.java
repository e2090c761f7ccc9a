package citadel.server.net;

import citadel.server.config.ConfigException;
import citadel.server.config.TlsFiles;
import citadel.server.pem.KeyAndChain;
import citadel.server.pem.PemFile;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.time.Instant;
import javax.net.ssl.SSLException;
import org.slf4j.LoggerFactory;

/** A listener's certificate and key, as their files stood at one moment. Immutable. */
public final class TlsCertificate {
    private final TlsFiles files;
    private final PemFile chainFile;
    private final PemFile keyFile;
    private final SslContext context;
    private final Instant expiry;

    private TlsCertificate(TlsFiles files, PemFile chainFile, PemFile keyFile) throws ConfigException {
        this.files = files;
        this.chainFile = chainFile;
        this.keyFile = keyFile;
        KeyAndChain identity = KeyAndChain.of(chainFile, keyFile);
        expiry = identity.chain().get(0).getNotAfter().toInstant();
        try {
            context = SslContextBuilder.forServer(identity.key(), identity.chain())
                    .protocols("TLSv1.3", "TLSv1.2")
                    .build();
        } catch (SSLException e) {
            throw chainFile.problem("cannot be used for TLS: " + e.getMessage() + "; have it issued again");
        }
        if (expiry.isBefore(Instant.now())) {
            LoggerFactory.getLogger(TlsCertificate.class)
                    .atWarn()
                    .addKeyValue("file", files.certificate())
                    .addKeyValue("expired", expiry)
                    .log("the TLS certificate has expired, so clients will refuse it; renew it");
        }
    }

    public static TlsCertificate load(TlsFiles files) throws ConfigException {
        return new TlsCertificate(files, readChain(files), readKey(files));
    }

    /** Returns this object if the files have the same content. File times would miss a swapped link or some copies. */
    TlsCertificate reload() throws ConfigException {
        PemFile chain = readChain(files);
        PemFile key = readKey(files);
        return chain.hasSameText(chainFile) && key.hasSameText(keyFile) ? this : new TlsCertificate(files, chain, key);
    }

    SslContext context() {
        return context;
    }

    Instant expiry() {
        return expiry;
    }

    TlsFiles files() {
        return files;
    }

    private static PemFile readChain(TlsFiles files) throws ConfigException {
        return PemFile.read(files.certificate(), files.table() + ".certificate_file");
    }

    private static PemFile readKey(TlsFiles files) throws ConfigException {
        return PemFile.read(files.privateKey(), files.table() + ".private_key_file");
    }
}
