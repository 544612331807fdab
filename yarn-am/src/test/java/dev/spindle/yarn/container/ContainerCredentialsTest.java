package dev.spindle.yarn.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.executor.transport.ApplicationKey;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.DataInputByteBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.junit.jupiter.api.Test;

class ContainerCredentialsTest {
  @Test
  void passesOnTheKeyAndFileSystemTokensButNotTheRightToAskForContainers() throws IOException {
    Text hdfs = new Text("HDFS_DELEGATION_TOKEN");
    Credentials held = new Credentials();
    for (Text kind : List.of(hdfs, AMRMTokenIdentifier.KIND_NAME)) {
      held.addToken(kind, new Token<>(new byte[1], new byte[1], kind, kind));
    }
    ApplicationKey key = ApplicationKey.generate();

    DataInputByteBuffer bytes = new DataInputByteBuffer();
    bytes.reset(ContainerCredentials.of(held, key).toBuffer());
    Credentials received = new Credentials();
    received.readTokenStorageStream(bytes);
    assertThat(received.getTokenMap()).containsOnlyKeys(hdfs);
    assertThat(received.getSecretKeyMap().values()).containsExactly(key.toBytes());
  }
}
