package dev.spindle.yarn.container;

import dev.spindle.executor.transport.ApplicationKey;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** The application's key and its delegation tokens, as YARN hands them from process to process. */
public final class ContainerCredentials {
  private static final Text KEY_ALIAS = new Text("spindle.application.key");
  private static final Text MASTER_TOKEN_KIND = new Text("YARN_AM_RM_TOKEN");

  private final Credentials credentials = new Credentials();

  /** Leaves out the token that lets an ApplicationMaster speak for its application. */
  private ContainerCredentials(Credentials held) {
    held.getSecretKeyMap().forEach(credentials::addSecretKey);
    held.getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.getKind().equals(MASTER_TOKEN_KIND)) {
                credentials.addToken(alias, token);
              }
            });
  }

  public static ContainerCredentials of(Credentials held, ApplicationKey key) {
    ContainerCredentials passedOn = new ContainerCredentials(held);
    passedOn.credentials.addSecretKey(KEY_ALIAS, key.toBytes());
    return passedOn;
  }

  /** Reads the file itself, because a Hadoop login takes far longer. */
  public static ContainerCredentials ofThisContainer() throws IOException {
    Path file = Path.of(ContainerEnvironment.get(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION));
    Credentials held = new Credentials();
    held.readTokenStorageStream(
        new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file))));
    return new ContainerCredentials(held);
  }

  public ApplicationKey key() {
    return ApplicationKey.fromBytes(credentials.getSecretKey(KEY_ALIAS));
  }

  ByteBuffer toBuffer() throws IOException {
    DataOutputBuffer bytes = new DataOutputBuffer();
    credentials.writeTokenStorageToStream(bytes);
    return ByteBuffer.wrap(bytes.getData(), 0, bytes.getLength());
  }
}
