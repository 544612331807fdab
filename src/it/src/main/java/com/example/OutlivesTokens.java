package com.example;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Waits until HDFS refuses the token that its executor started with, and then uses HDFS there. Last
 * it checks that a new executor starts with a later token. Takes the arguments of {@link SavesAs},
 * and a file to make once the first executor runs. It goes on when the file "proceed" is beside
 * that.
 */
public final class OutlivesTokens {
  private OutlivesTokens() {}

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      long first =
          context.parallelize(List.of(args[2]), 1).map(OutlivesTokens::awaitExpiry).first();
      SavesAs.saveAndCheck(context, args[0], args[1]);
      long later = context.parallelize(List.of(1), 1).map(unused -> onNewExecutor()).first();
      if (later <= first) {
        throw new IllegalStateException("A new executor was started with the expired token.");
      }
    }
  }

  private static long awaitExpiry(String signal) throws IOException, InterruptedException {
    Files.writeString(Path.of(signal), "");
    while (!Files.exists(Path.of(signal).resolveSibling("proceed"))) {
      Thread.sleep(50);
    }
    Thread.sleep(Math.max(0, endOfContainersToken() - System.currentTimeMillis()));
    while (containersTokenWorks()) {
      Thread.sleep(100);
    }
    return endOfContainersToken();
  }

  private static long onNewExecutor() throws IOException {
    if (requireNonNull(TaskContext.get()).attemptNumber() == 0) {
      Runtime.getRuntime().halt(1);
    }
    return endOfContainersToken();
  }

  private static boolean containersTokenWorks() throws IOException, InterruptedException {
    UserGroupInformation user = UserGroupInformation.createRemoteUser("holder");
    user.addCredentials(containersCredentials());
    PrivilegedExceptionAction<Boolean> attempt =
        () -> {
          try (FileSystem hdfs = FileSystem.newInstance(new Configuration())) {
            return hdfs.exists(new org.apache.hadoop.fs.Path("/"));
          } catch (IOException e) {
            if (!e.toString().contains("expired")) {
              throw e;
            }
            return false;
          }
        };
    return user.doAs(attempt);
  }

  private static long endOfContainersToken() throws IOException {
    return ((AbstractDelegationTokenIdentifier)
            containersCredentials().getAllTokens().iterator().next().decodeIdentifier())
        .getMaxDate();
  }

  private static Credentials containersCredentials() throws IOException {
    return Credentials.readTokenStorageFile(
        new File(System.getenv("HADOOP_TOKEN_FILE_LOCATION")), new Configuration());
  }
}
