package dev.spindle.executor.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.executor.transport.Address;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutorLaunchTest {
  @Test
  void awkwardPathsTravelInOneShellSafeWord() {
    ExecutorLaunch launch =
        new ExecutorLaunch(
            Address.parse("::1:7077"),
            "context",
            new ExecutorInfo(new ExecutorId(3), new NodeId("node_1", 8041), 4),
            List.of(Path.of("/a b/$c"), Path.of("/d,e")),
            List.of(Path.of("it's {{here}}.jar")));

    assertThat(launch.driver()).isEqualTo(new Address("::1", 7077));
    assertThat(launch.encode()).matches("[A-Za-z0-9_-]+");
    assertThat(ExecutorLaunch.decode(launch.encode())).isEqualTo(launch);
  }
}
