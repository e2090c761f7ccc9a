package citadel.server.pem;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.io.FileErrors;
import citadel.server.config.ConfigException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMException;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/** The blocks of one PEM file. No message quotes the file or the parser, since either could show a private key. */
public final class PemFile {
    private static final int MAX_BYTES = 1 << 20;

    private final Path path;
    private final String setting;
    private final String text;

    private PemFile(Path path, String setting, String text) {
        this.path = path;
        this.setting = setting;
        this.text = text;
    }

    /** Messages name {@code setting}, the key or flag that gave the path. */
    public static PemFile read(Path path, String setting) throws ConfigException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw problem(path, setting, "is above the limit of 1 MiB for a PEM file");
            }
            return new PemFile(path, setting, new String(bytes, UTF_8));
        } catch (IOException e) {
            throw problem(path, setting, "cannot be read: " + FileErrors.reason(e));
        }
    }

    public boolean hasSameText(PemFile other) {
        return text.equals(other.text);
    }

    /** At least one, in the order of the file. */
    public List<X509Certificate> certificates() throws ConfigException {
        List<X509Certificate> certificates = certificatesIn(blocks());
        if (certificates.isEmpty()) {
            throw problem("holds no certificate; it must be PEM text with a BEGIN CERTIFICATE line");
        }
        return certificates;
    }

    private List<X509Certificate> certificatesIn(List<Object> blocks) throws ConfigException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Object block : blocks) {
            if (block instanceof X509CertificateHolder holder) {
                try {
                    certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
                } catch (CertificateException e) {
                    throw problem("holds a certificate that Java cannot read; have it issued again");
                }
            }
        }
        return certificates;
    }

    /**
     * At least one: the public keys, and the keys of the certificates. A certificate that issued another in the file is
     * left out, since an authority that comes with a chain is not meant to be trusted by itself.
     */
    public List<PublicKey> publicKeys() throws ConfigException {
        List<Object> blocks = blocks();
        Set<PublicKey> keys = new LinkedHashSet<>();
        for (Object block : blocks) {
            if (block instanceof SubjectPublicKeyInfo info) {
                try {
                    keys.add(new JcaPEMKeyConverter().getPublicKey(info));
                } catch (PEMException e) {
                    throw unknownKind();
                }
            }
        }
        List<X509Certificate> certificates = certificatesIn(blocks);
        for (X509Certificate certificate : certificates) {
            if (certificates.stream().noneMatch(other -> issued(certificate, other))) {
                keys.add(certificate.getPublicKey());
            }
        }
        if (keys.isEmpty()) {
            throw problem("holds no public key; make one from the private key with: openssl pkey -in KEY -pubout");
        }
        return List.copyOf(keys);
    }

    /** Comparing names is not enough, because an issuer of tokens may give all its self-signed certificates the same one. */
    private static boolean issued(X509Certificate authority, X509Certificate other) {
        if (!authority.getSubjectX500Principal().equals(other.getIssuerX500Principal())
                || authority.getPublicKey().equals(other.getPublicKey())) {
            return false;
        }
        try {
            other.verify(authority.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** The first one, in PKCS#8, PKCS#1 or SEC1. */
    public PrivateKey privateKey() throws ConfigException {
        for (Object block : blocks()) {
            if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                throw problem("holds an encrypted key; decrypt it with: openssl pkey -in KEY -out PLAIN_KEY");
            }
            if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block) instanceof PrivateKeyInfo info) {
                try {
                    return new JcaPEMKeyConverter().getPrivateKey(info);
                } catch (PEMException e) {
                    throw unknownKind();
                }
            }
        }
        throw problem("holds no private key; it must be PEM text with a BEGIN PRIVATE KEY line, or the RSA or EC form");
    }

    /** The complaint completes a sentence whose subject is the file. */
    public ConfigException problem(String complaint) {
        return problem(path, setting, complaint);
    }

    private static ConfigException problem(Path path, String setting, String complaint) {
        return new ConfigException(path + " (" + setting + ") " + complaint);
    }

    ConfigException unknownKind() {
        return problem("holds a kind of key that Java cannot use; use RSA, or EC on P-256, P-384 or P-521");
    }

    private List<Object> blocks() throws ConfigException {
        // The parser skips a block whose first line is indented, or follows a byte order mark or another block.
        String lines = text.replace("-----BEGIN ", "\n-----BEGIN ")
                .lines()
                .map(String::strip)
                .collect(Collectors.joining("\n"));
        List<Object> blocks = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(lines))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        } catch (IOException | RuntimeException e) {
            throw problem("has a PEM block (number " + (blocks.size() + 1)
                    + ") that is cut short, damaged or not in an OpenSSL format; copy or export the file again");
        }
        return blocks;
    }
}
