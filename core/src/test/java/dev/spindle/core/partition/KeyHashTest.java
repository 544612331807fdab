package dev.spindle.core.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.Tuple3;

class KeyHashTest {
  enum Suit {
    HEARTS
  }

  record Card(Suit suit, int rank) {}

  record Point(int x, String name) {}

  record Caseless(String text, Suit suit) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return text.length();
    }
  }

  private final KeyHash hash = new KeyHash();

  @Test
  void keyWithoutEnumsKeepsItsOwnHash() {
    for (Object key :
        List.of(
            "a",
            -7L,
            0.5,
            new Tuple2<>("a", 1.0),
            new Tuple3<>(1L, null, 'c'),
            List.of(1, "b"),
            Set.of(1, 2),
            Map.of(1, "c"),
            Optional.of(3),
            new Point(1, "p"))) {
      assertThat(hash.of(key)).as("%s", key).isEqualTo(key.hashCode());
      assertThat(hash.userHashedClass()).isNull();
    }
  }

  @Test
  void enumsAndClassesHashByNameAtAnyDepth() {
    assertThat(hash.of(Suit.HEARTS)).isEqualTo("HEARTS".hashCode());
    assertThat(hash.of(List.of(Optional.of(Suit.HEARTS), String.class)))
        .isEqualTo(List.of("HEARTS", "java.lang.String").hashCode());
    assertThat(hash.of(new Card(Suit.HEARTS, 3))).isEqualTo(31 * "HEARTS".hashCode() + 3);
    assertThat(hash.of(new Tuple2<>(Suit.HEARTS, 3L)))
        .isEqualTo(hash.of(new Tuple2<>(Suit.HEARTS, 3.0)))
        .isEqualTo(31 * "HEARTS".hashCode() + 3);
  }

  @Test
  void recordWithItsOwnEqualsKeepsItsOwnHash() {
    assertThat(hash.of(new Caseless("ab", Suit.HEARTS))).isEqualTo(2);
    assertThat(hash.userHashedClass()).isEqualTo(Caseless.class);
  }

  @Test
  void arraysAndIdentityHashesAreRefusedAtAnyDepth() {
    assertThatThrownBy(() -> hash.of(new Tuple2<>(1, List.of(new byte[1]))))
        .hasMessageContaining("array (byte[])");
    assertThatThrownBy(() -> hash.of(new Object()))
        .hasMessageContaining("java.lang.Object, which does not override hashCode");
  }

  @Test
  void tablesTellSmallCompositeKeysApart() {
    KeyHash spread = KeyHash.forTables();
    assertThat(IntStream.range(0, 10_000).map(n -> spread.of(List.of(n / 100, n % 100))).distinct())
        .hasSize(10_000);
    assertThat(IntStream.range(0, 10_000).map(n -> spread.of(new UUID(n, -n))).distinct())
        .hasSize(10_000);
    assertThat(spread.of(new ArrayList<>(List.of(1, 2)))).isEqualTo(spread.of(List.of(1, 2)));
  }

  @Test
  void nullAndNegativeHashesHaveAPartition() {
    assertThat(KeyHash.partition(null, 5)).isZero();
    assertThat(KeyHash.partition(Integer.MIN_VALUE, 5)).isEqualTo(2);
  }
}
