package dev.spindle.yarn.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs real bash on scripts put together as a NodeManager does it. */
class ContainerShellTest {
  private static final String ALPHABET = "ab $'\"`\\{}()*;&|#!~\n\t";

  private static String run(String script) throws IOException {
    Process bash = new ProcessBuilder("bash").redirectErrorStream(true).start();
    try (OutputStream input = bash.getOutputStream()) {
      input.write(script.getBytes(StandardCharsets.UTF_8));
    }
    return new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static String quotedByNodeManager(String text) {
    return '"' + text.replace("{{", "$").replace("}}", "") + '"';
  }

  @Test
  void anyWordReachesTheCommandUnchanged() throws IOException {
    List<String> words =
        new ArrayList<>(List.of("", "$HOME", "{{PWD}}", "{\"a\":{\"b\":1}}", "$(echo x)", "}}}"));
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      StringBuilder word = new StringBuilder();
      random.ints(8, 0, ALPHABET.length()).forEach(index -> word.append(ALPHABET.charAt(index)));
      words.add(word.toString());
    }
    String command =
        Stream.concat(Stream.of("printf", "%s@"), words.stream())
            .map(ContainerShell::word)
            .collect(Collectors.joining(" "));

    assertThat(run("exec bash -c " + quotedByNodeManager(command)))
        .isEqualTo(String.join("@", words) + "@");
  }

  @Test
  void aValueHasOnlyVariablesReplaced() throws IOException {
    String text = " `echo x` $(echo x) ${Y:-$(echo x)} \"q\" \\ {{Y}} $1 $";
    String value = quotedByNodeManager(ContainerShell.value("$Y:${Y}" + text));

    assertThat(run("Y=y; export X=" + value + "; printf %s \"$X\"")).isEqualTo("y:y" + text);
  }
}
