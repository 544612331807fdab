package dev.spindle.yarn.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.settings.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeytabTest {
  private static final Settings PRINCIPAL =
      new Settings(Map.of("spark.kerberos.principal", "alice"));

  @Test
  void oneOnTheNodesIsNamedWithLocal() {
    assertThat(Keytab.in(PRINCIPAL.with("spark.kerberos.keytab", "local:///etc/a.keytab")))
        .contains(new Keytab("alice", Path.of("/etc/a.keytab"), true));
    assertThat(Keytab.in(PRINCIPAL.with("spark.kerberos.keytab", "a.keytab")))
        .contains(new Keytab("alice", Path.of("a.keytab").toAbsolutePath(), false));
  }

  @Test
  void settingsThatDoNotGoTogetherAreRefused() {
    Settings both = PRINCIPAL.with("spark.kerberos.keytab", "/absent.keytab");

    assertThatThrownBy(() -> Keytab.in(PRINCIPAL))
        .hasMessageContaining("both --principal and --keytab");
    assertThatThrownBy(() -> Keytab.in(both.with("spindle.submit.proxyUser", "bob")))
        .hasMessageContaining("kinit");
    assertThatThrownBy(() -> Keytab.in(both).orElseThrow().logIn())
        .hasMessageContaining("/absent.keytab is not a file");
  }
}
