package dev.spindle.executor.transport;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.util.Arrays;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/**
 * Wraps a public key in the smallest X.509 certificate (RFC 5280, version 1), because TLS can carry
 * a key in no other way. Only the key varies, and loading a certificate library for that would slow
 * the start of every application.
 */
final class SelfSignedCertificate {
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final byte[] ECDSA_WITH_SHA256 =
      HexFormat.of().parseHex("300a06082a8648ce3d040302");

  private SelfSignedCertificate() {}

  static byte[] of(KeyPair pair) throws GeneralSecurityException {
    byte[] serialNumber = element(INTEGER, new byte[] {1});
    byte[] name = new X500Principal("CN=spindle").getEncoded();
    byte[] always =
        element(
            SEQUENCE,
            element(UTC_TIME, "700101000000Z".getBytes(StandardCharsets.US_ASCII)),
            element(GENERALIZED_TIME, "99991231235959Z".getBytes(StandardCharsets.US_ASCII)));
    byte[] body =
        element(
            SEQUENCE,
            serialNumber,
            ECDSA_WITH_SHA256,
            name,
            always,
            name,
            pair.getPublic().getEncoded());

    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(pair.getPrivate());
    signer.update(body);
    byte[] noUnusedBits = {0};
    return element(
        SEQUENCE, body, ECDSA_WITH_SHA256, element(BIT_STRING, noUnusedBits, signer.sign()));
  }

  /** Encodes a tag, a length below 65,536 and the contents, by the rules of DER. */
  private static byte[] element(int tag, byte[]... contents) {
    int length = Arrays.stream(contents).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    output.write(tag);
    if (length > 0xff) {
      output.write(0x82);
      output.write(length >> 8);
    } else if (length > 0x7f) {
      output.write(0x81);
    }
    output.write(length);
    Arrays.stream(contents).forEach(output::writeBytes);
    return output.toByteArray();
  }
}
