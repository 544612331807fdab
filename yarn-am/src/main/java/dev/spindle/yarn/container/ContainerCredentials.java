package dev.spindle.yarn.container;

import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.hdfs.fs.FormatUser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The application's key and its delegation tokens, as YARN hands them from process to process.
 * Thread-safe.
 */
public final class ContainerCredentials {
  private static final Text KEY_ALIAS = new Text("spindle.application.key");

  /** Present only on a cluster with Kerberos. */
  private static final Text USER_ALIAS = new Text("spindle.application.user");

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

  public static ContainerCredentials of(Credentials held, ApplicationKey key) throws IOException {
    ContainerCredentials passedOn = new ContainerCredentials(held);
    passedOn.credentials.addSecretKey(KEY_ALIAS, key.toBytes());
    if (UserGroupInformation.isSecurityEnabled()) {
      String user = UserGroupInformation.getCurrentUser().getShortUserName();
      passedOn.credentials.addSecretKey(USER_ALIAS, user.getBytes(StandardCharsets.UTF_8));
    }
    return passedOn;
  }

  /**
   * Returns what YARN gave this container, and with Kerberos makes the JVM the application's user.
   * Hadoop's own login takes far longer, and would use the name and any ticket of the Unix account,
   * which may be the NodeManager's.
   */
  public static ContainerCredentials logInContainer() throws IOException {
    Path file = Path.of(ContainerEnvironment.get(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION));
    Credentials held = decode(Files.readAllBytes(file));
    byte[] name = held.getSecretKey(USER_ALIAS);
    if (name != null) {
      UserGroupInformation user =
          UserGroupInformation.createRemoteUser(new String(name, StandardCharsets.UTF_8));
      user.addCredentials(held);
      UserGroupInformation.setLoginUser(user);
    }
    return new ContainerCredentials(held);
  }

  public synchronized ApplicationKey key() {
    return ApplicationKey.fromBytes(credentials.getSecretKey(KEY_ALIAS));
  }

  /** Has this JVM, and the containers that it starts from now on, use these tokens. */
  public synchronized void update(byte[] tokens) {
    try {
      Credentials fresh = decode(tokens);
      credentials.addAll(fresh);
      FormatUser.addTokens(UserGroupInformation.getLoginUser(), fresh);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized ByteBuffer toBuffer() throws IOException {
    return ByteBuffer.wrap(encode(credentials));
  }

  /** Returns the form that {@link #update} takes, which is that of Hadoop's token files. */
  public static byte[] encode(Credentials tokens) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    tokens.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static Credentials decode(byte[] bytes) throws IOException {
    Credentials decoded = new Credentials();
    decoded.readTokenStorageStream(new DataInputStream(new ByteArrayInputStream(bytes)));
    return decoded;
  }
}
