package citadel.cluster.redis;

import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.TlsFiles;
import citadel.server.pem.KeyAndChain;
import citadel.server.pem.PemFile;
import io.lettuce.core.SslOptions;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;

/** Reads the files of {@code [cluster.redis_tls]}. */
public final class RedisTls {
    private RedisTls() {}

    /** With no files named, the options trust what Java trusts and show no certificate. */
    public static SslOptions load(ClusterSettings settings) throws ConfigException {
        Path caFile = settings.redisCa();
        List<X509Certificate> authorities = caFile == null
                ? null
                : PemFile.read(caFile, "cluster.redis_tls.ca_file").certificates();
        TlsFiles files = settings.redisIdentity();
        KeyAndChain identity = files == null
                ? null
                : KeyAndChain.of(
                        PemFile.read(files.certificate(), files.table() + ".certificate_file"),
                        PemFile.read(files.privateKey(), files.table() + ".private_key_file"));
        return SslOptions.builder()
                .sslContext(context -> {
                    if (authorities != null) {
                        context.trustManager(authorities);
                    }
                    if (identity != null) {
                        context.keyManager(identity.key(), identity.chain());
                    }
                })
                .build();
    }
}
