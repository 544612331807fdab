package dev.spindle.executor.transport;

import dev.spindle.core.common.SpindleException;
import io.grpc.ChannelCredentials;
import io.grpc.ServerCredentials;
import io.grpc.TlsChannelCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;

/**
 * The secret that an application's processes share. Both ends of every connection must prove that
 * they hold it; no authority, clock or host name has a say.
 */
public final class ApplicationKey {
  private static final String ALGORITHM = "EC";

  /** Stands in for the host's name, which need not be one that a URI allows. */
  private static final String AUTHORITY = "spindle";

  private final PrivateKey privateKey;
  private final byte[] encodedCertificate;
  private final PinnedIdentity identity;
  private final PinnedTrust trust;

  private ApplicationKey(PrivateKey privateKey, byte[] encodedCertificate)
      throws GeneralSecurityException {
    X509Certificate certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(encodedCertificate));
    this.privateKey = privateKey;
    this.encodedCertificate = encodedCertificate;
    this.identity = new PinnedIdentity(privateKey, certificate);
    this.trust = new PinnedTrust(certificate);
  }

  public static ApplicationKey generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM);
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair pair = generator.generateKeyPair();
      return new ApplicationKey(pair.getPrivate(), SelfSignedCertificate.of(pair));
    } catch (GeneralSecurityException e) {
      throw new SpindleException("This JVM cannot make a P-256 key for TLS: " + e.getMessage(), e);
    }
  }

  public static ApplicationKey fromBytes(byte[] bytes) {
    try {
      DataInputStream input = new DataInputStream(new ByteArrayInputStream(bytes));
      PKCS8EncodedKeySpec privateKey =
          new PKCS8EncodedKeySpec(input.readNBytes(input.readUnsignedShort()));
      return new ApplicationKey(
          KeyFactory.getInstance(ALGORITHM).generatePrivate(privateKey), input.readAllBytes());
    } catch (GeneralSecurityException | IOException e) {
      throw new SpindleException("The application's key is damaged: " + e, e);
    }
  }

  /** Returns the secret. It belongs in no log, setting or command line. */
  public byte[] toBytes() {
    byte[] secret = privateKey.getEncoded();
    return ByteBuffer.allocate(Short.BYTES + secret.length + encodedCertificate.length)
        .putShort((short) secret.length)
        .put(secret)
        .put(encodedCertificate)
        .array();
  }

  /** Starts building a server that only holders of this key can call. */
  public NettyServerBuilder serverBuilder(InetSocketAddress bindPoint) {
    ServerCredentials credentials =
        TlsServerCredentials.newBuilder()
            .keyManager(identity)
            .trustManager(trust)
            .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
            .build();
    return NettyServerBuilder.forAddress(bindPoint, credentials)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .addStreamTracerFactory(OutOfMemory.serverWatch());
  }

  /**
   * Starts building a channel that speaks only to a holder of this key. The host is looked up here,
   * which also keeps the JVM's proxy settings out of it.
   */
  public NettyChannelBuilder channelBuilder(Address server) {
    ChannelCredentials credentials =
        TlsChannelCredentials.newBuilder().keyManager(identity).trustManager(trust).build();
    return NettyChannelBuilder.forAddress(
            new InetSocketAddress(server.host(), server.port()), credentials)
        .overrideAuthority(AUTHORITY)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .disableRetry();
  }
}
