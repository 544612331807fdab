package dev.spindle.yarn.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.TableMapping;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RacksTest {
  @Test
  void namesOnlyTheRacksThatTheSiteHasConfigured(@TempDir Path folder) throws IOException {
    List<String> hosts = List.of("127.0.0.1", "127.0.0.2");
    Configuration site = new Configuration();
    assertThat(new Racks(site).of(hosts)).isEmpty();

    site.set("net.topology.node.switch.mapping.impl", TableMapping.class.getName());
    site.set(
        "net.topology.table.file.name",
        Files.writeString(folder.resolve("racks"), "127.0.0.1 /left\n").toString());
    assertThat(new Racks(site).of(hosts)).isEqualTo(Map.of("127.0.0.1", "/left"));
  }
}
