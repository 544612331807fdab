package com.example;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.util.ConverterUtils;

/** Writes tokens for HDFS and YARN to FILE, as a workflow server does for its launchers. */
public final class LendsTokens {
  private LendsTokens() {}

  public static void main(String[] args) throws IOException, YarnException {
    Configuration configuration = new YarnConfiguration();
    String renewer = configuration.get(YarnConfiguration.RM_PRINCIPAL);
    Credentials tokens = new Credentials();
    try (YarnClient yarn = YarnClient.createYarnClient();
        DataOutputStream file = new DataOutputStream(Files.newOutputStream(Path.of(args[0])))) {
      yarn.init(configuration);
      yarn.start();
      Token<?> forYarn =
          ConverterUtils.convertFromYarn(
              yarn.getRMDelegationToken(new Text(renewer)),
              ClientRMProxy.getRMDelegationTokenService(configuration));
      tokens.addToken(forYarn.getService(), forYarn);
      FileSystem.get(configuration).addDelegationTokens(renewer, tokens);
      tokens.writeTokenStorageToStream(file);
    }
  }
}
