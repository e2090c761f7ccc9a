package citadel.server.pem;

import citadel.server.config.ConfigException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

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

        X509Certificate next =
                rest.stream().filter(belongsTo(key, keyFile)).findFirst().orElse(null);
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

    /** Signs an empty message, and returns a test of whether a certificate verifies it, and so belongs to this key. */
    private static Predicate<X509Certificate> belongsTo(PrivateKey key, PemFile file) throws ConfigException {
        String algorithm = switch (key.getAlgorithm()) {
            case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
            case "EC" -> "SHA256withECDSA";
            default -> key.getAlgorithm();
        };
        try {
            Signature signer = Signature.getInstance(algorithm);
            signer.initSign(key);
            byte[] signed = signer.sign();
            return certificate -> verifies(certificate, algorithm, signed);
        } catch (GeneralSecurityException e) {
            throw file.unknownKind();
        }
    }

    private static boolean verifies(X509Certificate certificate, String algorithm, byte[] signed) {
        try {
            Signature verifier = Signature.getInstance(algorithm);
            verifier.initVerify(certificate.getPublicKey());
            return verifier.verify(signed);
        } catch (GeneralSecurityException e) {
            // The two keys are of different kinds or sizes.
            return false;
        }
    }

    @Override
    public String toString() {
        return chain.get(0).getSubjectX500Principal().toString();
    }
}
