package dev.spindle.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbConfig;

/**
 * A KDC on loopback, until the JVM ends. It knows the daemons and the user alice, who is logged in
 * and may act for bob.
 */
record Realm(Path folder, Path configuration, Duration tokenLife) {
  private static final String DAEMON = "hadoop/localhost";
  private static final String WEB = "HTTP/localhost";
  private static final String SUFFIX = "@EXAMPLE.COM";
  private static final String USER = "alice";
  private static final String OTHER_USER = "bob";

  /** The keys of {@link #daemonSettings} that clients need too, by their file. */
  static final Map<String, List<String>> CLIENT_KEYS =
      Map.of(
          "core-site.xml", List.of("hadoop.security.authentication"),
          "hdfs-site.xml", List.of("dfs.namenode.kerberos.principal"),
          "yarn-site.xml", List.of("yarn.resourcemanager.principal"));

  static Realm start(Path folder, Duration tokenLife) throws Exception {
    // The daemons share one principal and one clock, so their requests can look like replays.
    System.setProperty("sun.security.krb5.rcache", "none");
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.INSTANCE, "sandbox");
    MiniKdc kdc = new MiniKdc(settings, Files.createDirectory(folder).toFile());
    kdc.start();
    Realm realm = new Realm(folder, kdc.getKrb5conf().toPath(), tokenLife);
    // A keytab gets all the principals that there are when it is written, so alice's is first.
    kdc.createPrincipal(realm.keytab(USER), USER);
    kdc.createPrincipal(realm.keytab("daemons"), DAEMON, WEB);

    KrbConfig clientSettings = new KrbConfig();
    clientSettings.addKrb5Config(kdc.getKrb5conf());
    KrbClient client = new KrbClient(clientSettings);
    client.setKdcHost(kdc.getHost());
    client.setKdcTcpPort(kdc.getPort());
    client.setAllowUdp(false);
    client.init();
    client.storeTicket(
        client.requestTgt(USER + SUFFIX, realm.keytab(USER)), realm.ticketCache().toFile());
    return realm;
  }

  Map<String, String> daemonSettings() {
    Map<String, String> settings = new HashMap<>();
    String keytab = keytab("daemons").toString();
    settings.put("hadoop.security.authentication", "kerberos");
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(daemon + ".kerberos.principal", DAEMON + SUFFIX);
      settings.put(daemon + ".keytab.file", keytab);
    }
    for (String daemon : List.of("yarn.resourcemanager", "yarn.nodemanager")) {
      settings.put(daemon + ".principal", DAEMON + SUFFIX);
      settings.put(daemon + ".keytab", keytab);
    }
    settings.put("dfs.web.authentication.kerberos.principal", WEB + SUFFIX);
    settings.put("dfs.web.authentication.kerberos.keytab", keytab);
    settings.put("dfs.block.access.token.enable", "true");
    // Otherwise the DataNode needs a privileged port or a certificate.
    settings.put("ignore.secure.ports.for.testing", "true");
    // With Kerberos this needs Hadoop's native library.
    settings.put("yarn.log-aggregation-enable", "false");
    settings.put("dfs.namenode.delegation.token.max-lifetime", Long.toString(tokenLife.toMillis()));
    settings.put("hadoop.proxyuser." + USER + ".hosts", "*");
    settings.put("hadoop.proxyuser." + USER + ".users", OTHER_USER);
    settings.put(
        "hadoop.user.group.static.mapping.overrides",
        "hadoop=supergroup;" + USER + "=users;" + OTHER_USER + "=users");
    // It stands in for the /etc/krb5.conf of each node.
    settings.put("yarn.nodemanager.admin-env.JDK_JAVA_OPTIONS", javaOption());
    return settings;
  }

  void makeHomeFolders(FileSystem hdfs) throws IOException {
    for (String user : List.of(USER, OTHER_USER)) {
      org.apache.hadoop.fs.Path home = new org.apache.hadoop.fs.Path("/user", user);
      hdfs.mkdirs(home);
      hdfs.setOwner(home, user, "users");
    }
  }

  /** What makes a shell alice's. */
  Map<String, String> environment() {
    return Map.of(
        "JDK_JAVA_OPTIONS", javaOption(),
        "KRB5CCNAME", ticketCache().toString(),
        "SANDBOX_KEYTAB", keytab(USER).toString());
  }

  private String javaOption() {
    return "'-Djava.security.krb5.conf=" + configuration + "'";
  }

  private File keytab(String owner) {
    return folder.resolve(owner + ".keytab").toFile();
  }

  private Path ticketCache() {
    return folder.resolve(USER + ".ccache");
  }
}
