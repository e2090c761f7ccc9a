package citadel.server.config;

import citadel.engine.settings.Rule;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A certificate and its private key, as PEM files. They may be the same file.
 *
 * @param table the table that names them, for messages
 */
public record TlsFiles(String table, Path certificate, Path privateKey) {
    static final Rule<Path> PEM_PATH = Rule.<Path>text(
                    "the path of a PEM file", text -> text.contains("-----") ? null : Path.of(text))
            .hidden();

    /** Declares the two keys of a table. Gives null for no TLS. */
    static @Nullable TlsFiles read(TomlFile in, String table, String certificateHelp) {
        String certificateKey = table + ".certificate_file";
        String privateKeyKey = table + ".private_key_file";
        Path certificate = in.find(certificateKey, PEM_PATH, certificateHelp);
        Path privateKey = in.find(privateKeyKey, PEM_PATH, "The private key of that certificate.");
        if (in.isSet(certificateKey) != in.isSet(privateKeyKey)) {
            in.complain(
                    in.isSet(certificateKey) ? certificateKey : privateKeyKey,
                    "is set alone; TLS needs both certificate_file and private_key_file");
        }
        return certificate == null || privateKey == null ? null : new TlsFiles(table, certificate, privateKey);
    }
}
