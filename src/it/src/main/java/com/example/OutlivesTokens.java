package com.example;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.SecretManager.InvalidToken;
import org.apache.hadoop.security.token.Token;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Ends the tokens that its containers started with, and then uses HDFS, in the first executor and
 * in a new one. Takes the arguments of {@link SavesAs}, and a FILE to make once the first executor
 * runs. It goes on when FILE.end lists the containers' token files.
 */
public final class OutlivesTokens {
  private OutlivesTokens() {}

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      context.parallelize(List.of(args[2]), 1).foreach(OutlivesTokens::endFirstTokens);
      SavesAs.saveAndCheck(context, args[0], args[1]);
      context.parallelize(List.of(1), 1).foreach(unused -> checkNewExecutor());
    }
  }

  private static void endFirstTokens(String signal) throws IOException, InterruptedException {
    Files.writeString(Path.of(signal), "");
    Path list = Path.of(signal + ".end");
    while (!Files.exists(list)) {
      Thread.sleep(50);
    }
    Set<Token<?>> first = new HashSet<>();
    for (String file : Files.readAllLines(list)) {
      first.add(hdfsTokenIn(file));
    }
    while (first.contains(hdfsToken(UserGroupInformation.getCurrentUser().getCredentials()))) {
      Thread.sleep(50);
    }
    for (Token<?> token : first) {
      asHolderOf(
          token,
          () -> {
            token.cancel(new Configuration());
            return true;
          });
      if (works(token)) {
        throw new IllegalStateException("HDFS still takes a cancelled token.");
      }
    }
  }

  private static void checkNewExecutor() throws IOException, InterruptedException {
    if (requireNonNull(TaskContext.get()).attemptNumber() == 0) {
      Runtime.getRuntime().halt(1);
    }
    if (!works(hdfsTokenIn(System.getenv("HADOOP_TOKEN_FILE_LOCATION")))) {
      throw new IllegalStateException("A new executor was started with a token that has ended.");
    }
  }

  private static boolean works(Token<?> token) throws IOException, InterruptedException {
    return asHolderOf(
        token,
        () -> {
          try (FileSystem hdfs = FileSystem.newInstance(new Configuration())) {
            return hdfs.exists(new org.apache.hadoop.fs.Path("/"));
          } catch (IOException e) {
            if (!e.toString().contains(InvalidToken.class.getSimpleName())) {
              throw e;
            }
            return false;
          }
        });
  }

  /** A new user has no open connection, which would stay usable without the token. */
  private static boolean asHolderOf(Token<?> token, PrivilegedExceptionAction<Boolean> action)
      throws IOException, InterruptedException {
    UserGroupInformation holder = UserGroupInformation.createRemoteUser("holder");
    holder.addToken(token);
    return holder.doAs(action);
  }

  private static Token<?> hdfsTokenIn(String file) throws IOException {
    return hdfsToken(Credentials.readTokenStorageFile(new File(file), new Configuration()));
  }

  private static Token<?> hdfsToken(Credentials credentials) {
    return credentials.getAllTokens().stream()
        .filter(token -> token.getKind().toString().equals("HDFS_DELEGATION_TOKEN"))
        .findFirst()
        .orElseThrow();
  }
}
