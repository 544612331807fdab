package dev.spindle.core.codec;

import static dev.spindle.core.codec.StructuredTags.CYCLIC_GRAPH;
import static dev.spindle.core.codec.StructuredTags.JAVA;
import static dev.spindle.core.codec.StructuredTags.KRYO;
import static dev.spindle.core.codec.StructuredTags.OBJECT;
import static dev.spindle.core.codec.Wire.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UserClassesTest {
  static class Account implements Serializable {
    private final long id;

    Account(long id) {
      this.id = id;
    }

    long id() {
      return id;
    }
  }

  static final class Savings extends Account {
    final byte tier = (byte) -id();
    final short branch = (short) (id() * -1000);
    final char code = (char) -id();
    final boolean open = id() > 0;
    final float rate = id() / 8f;
    final double balance = id() / 3.0;
    final String owner = "\udc00" + id();

    Savings(long id) {
      super(id);
    }
  }

  @Test
  void privateFinalAndInheritedFieldsNeedNoConstructor() {
    Savings savings = new Savings(7);
    assertThat(DEFAULT.<Account>copyVia(OBJECT, savings))
        .isInstanceOf(Savings.class)
        .usingRecursiveComparison()
        .isEqualTo(savings);
  }

  static class Base {
    String fromBase = "constructed";
  }

  static final class Derived extends Base implements Serializable {
    transient String scratch = "initialized";
    Object kept;
  }

  private static Derived derived(Object kept) {
    Derived derived = new Derived();
    derived.fromBase = "changed";
    derived.scratch = "changed";
    derived.kept = kept;
    return derived;
  }

  @Test
  void aSerializableClassIsRebuiltAsJavaSerializationDoes() {
    for (Derived copy :
        List.of(
            DEFAULT.copyVia(OBJECT, derived(1)), DEFAULT.copyVia(JAVA, derived(Locale.ITALY)))) {
      assertThat(copy.fromBase).isEqualTo("constructed");
      assertThat(copy.scratch).isNull();
    }
  }

  @Test
  void choosingKryoRebuildsItAsKryoDoes() {
    for (Derived copy :
        List.of(
            Wire.KRYO_RULES.copyVia(OBJECT, derived(1)),
            Wire.KRYO_RULES.copyVia(KRYO, derived(Locale.ITALY)))) {
      assertThat(copy.fromBase).isEqualTo("changed");
      assertThat(copy.scratch).isEqualTo("initialized");
    }
  }

  static final class Holder {
    final String name;
    Object held;

    Holder(String name, Object held) {
      this.name = name;
      this.held = held;
    }

    final class Inner {
      String outerName() {
        return name;
      }
    }
  }

  @Test
  void anInnerClassKeepsItsEnclosingObject() {
    assertThat(DEFAULT.copyVia(OBJECT, new Holder("a", null).new Inner()).outerName())
        .isEqualTo("a");
    assertThat(DEFAULT.copyVia(KRYO, new Holder("\ud800", Locale.ITALY).new Inner()).outerName())
        .isEqualTo("\ud800");
  }

  @Test
  void sharedObjectsAndCyclesSurviveEveryRoute() {
    Map<Integer, Object> extras =
        Map.of(CYCLIC_GRAPH, 1, JAVA, Locale.ITALY, KRYO, new Holder("a", Locale.ITALY));
    extras.forEach(
        (route, extra) -> {
          List<Object> list = new ArrayList<>();
          Account shared = new Account(1);
          list.addAll(List.of(shared, shared, list, extra));
          List<Object> copy = DEFAULT.copyVia(route, list);
          assertThat(copy.get(0)).isSameAs(copy.get(1));
          assertThat(copy.get(2) == copy).isTrue();
        });
  }

  record Family(String name, List<Object> members) implements Serializable {
    Family {
      members = members == null ? null : Collections.unmodifiableList(members);
    }
  }

  static final class Member implements Serializable {
    final Set<Member> friends = new HashSet<>();
    final Map<Member, Integer> ranks = new HashMap<>();
    final int number;

    Member(int number) {
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && member.number == number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  @Test
  void aCycleThroughAHashSetLeavesItsElementsFindable() {
    Member first = new Member(1);
    Member second = new Member(2);
    first.friends.add(second);
    second.friends.add(first);
    second.ranks.put(first, 1);
    Member copy = DEFAULT.copy(first);
    assertThat(copy.friends.iterator().next().ranks.get(copy)).isEqualTo(1);
    assertThat(copy.friends.iterator().next().friends.contains(copy)).isTrue();
  }

  @Test
  void aCycleMayPassThroughARecord() {
    Derived member = derived(null);
    member.kept = new Family("f", new ArrayList<>(List.of(member)));
    Derived copy = DEFAULT.copy(member);
    assertThat(((Family) copy.kept).members().get(0)).isSameAs(copy);
  }

  static final class Tagged extends ArrayList<Object> {
    String tag;
  }

  @Test
  void aCollectionSubclassKeepsItsFieldsAndUnserializableElements() {
    Tagged list = new Tagged();
    list.tag = "t";
    list.add(new Holder("h", null));
    Tagged copy = DEFAULT.copy(list);
    assertThat(copy.tag).isEqualTo("t");
    assertThat(((Holder) copy.get(0)).name).isEqualTo("h");
  }

  static final class Singleton implements Serializable {
    static final Singleton ONLY = new Singleton();

    private Object readResolve() {
      return ONLY;
    }
  }

  static final class Hooked implements Serializable {
    transient int value;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(value);
    }

    private void readObject(ObjectInputStream in) throws IOException {
      value = in.readInt() + 1;
    }
  }

  public static final class External implements Externalizable {
    transient String text;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeUTF("written");
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      text = in.readUTF();
    }
  }

  @Test
  void serializationHooksRunAlsoInsideAnUnserializableObject() {
    Object[] hooked = {Singleton.ONLY, new Hooked(), new External()};
    for (Object[] copy :
        List.of(
            DEFAULT.copyVia(JAVA, hooked),
            (Object[]) DEFAULT.copyVia(KRYO, new Holder("h", hooked)).held)) {
      assertThat(copy[0]).isSameAs(Singleton.ONLY);
      assertThat(((Hooked) copy[1]).value).isEqualTo(1);
      assertThat(((External) copy[2]).text).isEqualTo("written");
    }
  }

  @Test
  void aChainTooDeepForTheCodecsGoesToTheFallback() {
    Holder chain = null;
    for (int i = 0; i < 600; i++) {
      chain = new Holder("n" + i, chain);
    }
    int length = 0;
    for (Holder link = DEFAULT.copyVia(KRYO, chain); link != null; link = (Holder) link.held) {
      length++;
    }
    assertThat(length).isEqualTo(600);
  }

  @DefaultSerializer(MarkSerializer.class)
  record Mark(String text) implements Serializable {}

  public static final class MarkSerializer extends Serializer<Mark> {
    @Override
    public void write(Kryo kryo, Output output, Mark mark) {
      output.writeString(mark.text() + "!");
    }

    @Override
    public Mark read(Kryo kryo, Input input, Class<? extends Mark> type) {
      return new Mark(input.readString());
    }
  }

  static final class SelfWriting implements KryoSerializable {
    transient Object content;

    @Override
    public void write(Kryo kryo, Output output) {
      kryo.writeClassAndObject(output, content);
    }

    @Override
    public void read(Kryo kryo, Input input) {
      content = kryo.readClassAndObject(input);
    }
  }

  @Test
  void theUsersKryoSerializersComeFirstOnEveryRoute() {
    Map<Integer, Object> extras =
        Map.of(OBJECT, 1, JAVA, Locale.ITALY, KRYO, new Holder("a", Locale.ITALY));
    extras.forEach(
        (route, extra) -> {
          SelfWriting self = new SelfWriting();
          self.content = Stream.of("a", null).toList();
          Object[] copy = DEFAULT.copyVia(route, new Object[] {new Mark("m"), self, extra});
          assertThat(copy[0]).isEqualTo(new Mark("m!"));
          assertThat(((SelfWriting) copy[1]).content).isEqualTo(self.content);
        });
  }

  @Test
  void threadsMayShareCodecsAndEncodedBytes() {
    byte[] bytes = DEFAULT.writer.toBytes(new Mark("shared ascii"));
    List<Object> copies =
        IntStream.range(0, 2000)
            .parallel()
            .mapToObj(i -> DEFAULT.copy(DEFAULT.reader.fromBytes(bytes)))
            .distinct()
            .toList();
    assertThat(copies).containsExactly(new Mark("shared ascii!!"));
  }
}
