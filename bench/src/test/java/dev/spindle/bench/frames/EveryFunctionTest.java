package dev.spindle.bench.frames;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class EveryFunctionTest {
  @Test
  void printsWhatItPrintsOnSpark() throws IOException {
    List<String> printed = new ArrayList<>();

    new EveryFunction(false, printed::add)
        .run(SparkSession.builder().master("local[2]").config("spark.ui.enabled", "false"));

    try (InputStream recorded = getClass().getResourceAsStream("every-function.tsv")) {
      assertThat(printed)
          .containsExactlyElementsOf(new String(recorded.readAllBytes(), UTF_8).lines().toList());
    }
  }
}
