package dev.spindle.executor.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.proto.BlocksGrpc;
import dev.spindle.proto.FetchRequest;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApplicationKeyTest {
  private static final String HOST = "127.0.0.1";

  /** The server has no services, so a call that gets through is told just that. */
  private static final Status.Code GOT_THROUGH = Status.Code.UNIMPLEMENTED;

  private final ApplicationKey key = ApplicationKey.generate();
  private Server server;
  private Address address;

  @BeforeEach
  void start() throws IOException {
    server = key.serverBuilder(Address.bindPoint(HOST)).build().start();
    address = new Address(HOST, server.getPort());
  }

  @AfterEach
  void stop() {
    server.shutdownNow();
  }

  @Test
  void aCopyOfTheKeyGetsThroughUnderAnyNameForTheHost() {
    ApplicationKey copy = ApplicationKey.fromBytes(key.toBytes());

    assertThat(call(copy.channelBuilder(address))).isEqualTo(GOT_THROUGH);
    assertThat(call(copy.channelBuilder(new Address("localhost", address.port()))))
        .isEqualTo(GOT_THROUGH);
  }

  @Test
  void aClientDoesNotTrustAnotherApplicationsServer() {
    assertThat(call(ApplicationKey.generate().channelBuilder(address)))
        .isEqualTo(Status.Code.UNAVAILABLE);
  }

  @Test
  void theServerTurnsAwayClientsWithoutTheKey() throws Exception {
    KeyPair other = KeyPairGenerator.getInstance("EC").generateKeyPair();
    X509Certificate certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(SelfSignedCertificate.of(other)));
    certificate.verify(other.getPublic());
    TlsChannelCredentials.Builder trusting =
        TlsChannelCredentials.newBuilder()
            .trustManager(InsecureTrustManagerFactory.INSTANCE.getTrustManagers());
    ChannelCredentials noKey = trusting.build();
    ChannelCredentials otherKey =
        trusting.keyManager(new PinnedIdentity(other.getPrivate(), certificate)).build();

    for (ChannelCredentials credentials :
        List.of(InsecureChannelCredentials.create(), noKey, otherKey)) {
      assertThat(
              call(NettyChannelBuilder.forAddress(server.getListenSockets().get(0), credentials)))
          .isEqualTo(Status.Code.UNAVAILABLE);
    }
  }

  @Test
  void theJvmsProxySettingsAreNotConsulted() {
    List<URI> consulted = new CopyOnWriteArrayList<>();
    ProxySelector original = ProxySelector.getDefault();
    ProxySelector.setDefault(
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI uri) {
            consulted.add(uri);
            return List.of(Proxy.NO_PROXY);
          }

          @Override
          public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {}
        });
    try {
      assertThat(call(key.channelBuilder(address))).isEqualTo(GOT_THROUGH);
    } finally {
      ProxySelector.setDefault(original);
    }
    assertThat(consulted).isEmpty();
  }

  @Test
  void aServerAdvertisedOnLoopbackListensNowhereElse() {
    assertThat(server.getListenSockets())
        .extracting(socket -> ((InetSocketAddress) socket).getAddress().getHostAddress())
        .containsExactly(HOST);
  }

  @Test
  void aDamagedKeyIsNamed() {
    assertThatThrownBy(() -> ApplicationKey.fromBytes(Arrays.copyOf(key.toBytes(), 100)))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("key is damaged");
  }

  private static Status.Code call(NettyChannelBuilder builder) {
    ManagedChannel channel = builder.build();
    try {
      BlocksGrpc.newBlockingStub(channel).fetch(FetchRequest.getDefaultInstance()).next();
      return Status.Code.OK;
    } catch (StatusRuntimeException e) {
      return e.getStatus().getCode();
    } finally {
      channel.shutdownNow();
    }
  }
}
