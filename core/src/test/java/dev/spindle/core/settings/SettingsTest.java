package dev.spindle.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static <T> T parse(SettingType<T> type, String text) {
    return new Settings(Map.of("spark.x", text)).get(new Setting<>("spark.x", type, null, "Help."));
  }

  @Test
  void sizesAndTimesTakeAnyUnitInAnyCase() {
    assertThat(parse(SettingType.bytes("m"), "4G")).isEqualTo(4L << 30);
    assertThat(parse(SettingType.bytes("m"), " 384 ")).isEqualTo(384L << 20);
    assertThat(parse(SettingType.duration("s"), "2min")).isEqualTo(Duration.ofMinutes(2));
    assertThat(parse(SettingType.BOOLEAN, "True")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1.5g", "-1", "2 gigs", "99999999999t"})
  void badValueNamesTheKeyAndTheExpectedForm(String text) {
    assertThatThrownBy(() -> parse(SettingType.bytes("m"), text))
        .isInstanceOf(SpindleException.class)
        .hasMessageStartingWith("spark.x is '" + text + "'; expected a size such as 512m");
  }
}
