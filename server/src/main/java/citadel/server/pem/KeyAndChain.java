package citadel.server.pem;

import citadel.server.config.ConfigException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;

/**
 * A private key and its certificates.
 *
 * @param chain the key's own certificate, then each one's issuer
 */
public record KeyAndChain(PrivateKey key, List<X509Certificate> chain) {
    /** The certificates may be in any order. Those that are not in the key's chain are left out. */
    public static KeyAndChain of(PemFile certificateFile, PemFile keyFile) throws ConfigException {
        List<X509Certificate> rest = new ArrayList<>(
                certificateFile.certificates().stream().distinct().toList());
        PrivateKey key = keyFile.privateKey();
        Signed proof = Signed.by(key, keyFile);
        X509Certificate next =
                rest.stream().filter(proof::isAcceptedBy).findFirst().orElse(null);
        if (next == null) {
            throw keyFile.problem("is not the key of the certificate for "
                    + rest.get(0).getSubjectX500Principal() + "; name the key that the certificate was issued for");
        }
        List<X509Certificate> chain = new ArrayList<>();
        while (next != null) {
            X509Certificate issued = next;
            chain.add(issued);
            rest.remove(issued);
            next = rest.stream()
                    .filter(each -> each.getSubjectX500Principal().equals(issued.getIssuerX500Principal()))
                    .findFirst()
                    .orElse(null);
        }
        return new KeyAndChain(key, List.copyOf(chain));
    }

    /** Signs an empty message. Verifying that signature shows whether a certificate belongs to this key. */
    private static final class Signed {
        private final String algorithm;
        private final byte[] bytes;

        private Signed(PrivateKey key) throws GeneralSecurityException {
            algorithm = switch (key.getAlgorithm()) {
                case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                case "EC" -> "SHA256withECDSA";
                default -> key.getAlgorithm();
            };
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(key);
            bytes = signature.sign();
        }

        static Signed by(PrivateKey key, PemFile file) throws ConfigException {
            try {
                return new Signed(key);
            } catch (GeneralSecurityException e) {
                throw file.unknownKind();
            }
        }

        boolean isAcceptedBy(X509Certificate certificate) {
            try {
                Signature signature = Signature.getInstance(algorithm);
                signature.initVerify(certificate.getPublicKey());
                return signature.verify(bytes);
            } catch (GeneralSecurityException e) {
                // The two keys are of different kinds or sizes.
                return false;
            }
        }
    }

    @Override
    public String toString() {
        return chain.get(0).getSubjectX500Principal().toString();
    }
}
