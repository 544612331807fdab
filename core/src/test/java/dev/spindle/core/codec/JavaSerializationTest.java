package dev.spindle.core.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import java.io.ByteArrayInputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class JavaSerializationTest {
  private static final String WHAT = "the function given to map at App.java:12";
  private final ClassLoader loader = getClass().getClassLoader();

  interface Task extends Supplier<Object>, Serializable {}

  static final class Connection {}

  record Job(Map<String, Object> options) implements Serializable {}

  @Test
  void aClosureComesBackFromEitherStream() throws Exception {
    Object[] captured = {
      new Job(Map.of("unit", TimeUnit.DAYS)),
      new Job[0],
      Connection.class,
      JdkValuesTest.Operation.ADD
    };
    Task task = () -> captured;
    byte[] standard = JavaSerialization.serialize(task);
    byte[] compact = JavaSerialization.serialize(task, WHAT, UnaryOperator.identity());
    assertThat(((Task) JavaSerialization.deserialize(standard, loader)).get()).isEqualTo(captured);
    assertThat(((Task) JavaSerialization.deserialize(compact, loader)).get()).isEqualTo(captured);
    assertThat(
            ((Task) new ObjectInputStream(new ByteArrayInputStream(standard)).readObject()).get())
        .isEqualTo(captured);
  }

  @Test
  void aProxyComesBack() {
    InvocationHandler handler =
        (InvocationHandler & Serializable) (proxy, method, arguments) -> "answer";
    Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {Task.class}, handler);
    byte[] bytes = JavaSerialization.serialize(proxy, WHAT, UnaryOperator.identity());
    assertThat(((Task) JavaSerialization.deserialize(bytes, loader)).get()).isEqualTo("answer");
  }

  @Test
  void hooksSwapObjectsOnTheWayOutAndIn() {
    Connection connection = new Connection();
    byte[] bytes =
        JavaSerialization.serialize(
            (Task) () -> connection,
            WHAT,
            object -> object instanceof Connection ? "token" : object);
    Task copy =
        (Task)
            JavaSerialization.deserialize(
                bytes, loader, object -> object.equals("token") ? connection : object);
    assertThat(copy.get()).isSameAs(connection);
  }

  @Test
  void theFailureGivesThePathAndARemedy() {
    Job job = new Job(Map.of("db", new Connection()));
    assertThatThrownBy(() -> JavaSerialization.checkSerializable((Task) () -> job, WHAT))
        .isInstanceOf(NotSerializableFailure.class)
        .hasCauseInstanceOf(NotSerializableException.class)
        .hasMessageStartingWith(
            "Cannot serialize "
                + WHAT
                + ": "
                + Connection.class.getName()
                + " is not Serializable.")
        .hasMessageContainingAll(
            "a local variable that the lambda uses",
            "field options",
            "a key or value",
            "transient");
  }

  @Test
  void aCapturedEnclosingObjectIsExplained() {
    Task anonymous =
        new Task() {
          @Override
          public Object get() {
            return loader;
          }
        };
    assertThatThrownBy(() -> JavaSerialization.checkSerializable(anonymous, WHAT))
        .hasMessageContainingAll("this$0, the enclosing object", "local variables");
    assertThatThrownBy(() -> JavaSerialization.checkSerializable((Task) () -> loader, WHAT))
        .hasMessageContainingAll("'this', because the lambda uses", "local variables");
    assertThatThrownBy(
            () -> JavaSerialization.checkSerializable((Task) new Connection()::toString, WHAT))
        .hasMessageContaining("the object before ::toString");
  }

  static final class SelfCapturing implements Serializable {
    final Task task = () -> this;
  }

  @Test
  void aLambdaInsideWhatItCapturesIsExplained() {
    byte[] bytes = JavaSerialization.serialize(new SelfCapturing().task);
    assertThatThrownBy(() -> JavaSerialization.deserialize(bytes, loader))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("kept in a field of an object that it captures");
  }

  @Test
  void otherBytesAreRefused() {
    assertThatThrownBy(() -> JavaSerialization.deserialize(new byte[8], loader))
        .hasMessageContaining("not a serialized Java object");
  }
}
