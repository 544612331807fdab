package dev.spindle.core.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.SerializerFactory;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.ClosureSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * A Kryo that needs no registration and loses nothing: it keeps references and enclosing objects,
 * and hands back to the codecs every class that its own serializers would break or cannot reach.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Kryo's signatures are raw.
final class CompleteKryo extends Kryo {
  /** Kryo writes these itself, so that references and cycles can run through them. */
  private static final Set<Class<?>> OWN_JDK_CLASSES =
      Set.of(
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          PriorityQueue.class,
          HashMap.class,
          TreeMap.class,
          ConcurrentHashMap.class,
          Optional.class,
          Class.class);

  private final Codecs codecs;

  /**
   * The serializers that the user did not choose, with the number of fields that each began with.
   */
  private final IdentityHashMap<Serializer, Integer> defaults = new IdentityHashMap<>();

  /** Null while Kryo's constructor adds its own. */
  private final @Nullable List<Class<?>> userDefaultTypes = new ArrayList<>();

  CompleteKryo(Codecs codecs) {
    this.codecs = codecs;
    setClassLoader(codecs.loader);
    setRegistrationRequired(false);
    setReferences(true);
    setOptimizedGenerics(
        false); // It trusts declared element types, which erasure does not enforce.
    setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    register(ClosureSerializer.Closure.class, new HandOver());
  }

  /** Whether a registrator gave the class a serializer, or changed the one that it had. */
  boolean hasUserSerializer(Class<?> type) {
    Registration registration = getClassResolver().getRegistration(type);
    if (registration == null) {
      return hasUserDefault(type);
    }
    Serializer serializer = registration.getSerializer();
    boolean scalar = registration.getType().isPrimitive() || type == String.class;
    return !scalar && !Objects.equals(defaults.get(serializer), fieldCount(serializer));
  }

  @Override
  public Serializer getDefaultSerializer(Class type) {
    if (hasUserDefault(type) || ClassRegistry.namesKryoSerializer(type)) {
      return super.getDefaultSerializer(type);
    }
    Serializer serializer = choose(type);
    defaults.put(serializer, fieldCount(serializer));
    return serializer;
  }

  private Serializer choose(Class<?> type) {
    if (type.isArray()
        || type.isEnum()
        || Modifier.isAbstract(type.getModifiers())
        || OWN_JDK_CLASSES.contains(type)) {
      return super.getDefaultSerializer(type);
    }
    if (type == LinkedHashMap.class) {
      return new LinkedHashMapSerializer();
    }
    PlainClass plain = PlainClass.of(type, true);
    if (plain == null || codecs.registry.provided(type) != null) {
      return new HandOver();
    }
    if (type.isRecord()) {
      return super.getDefaultSerializer(type);
    }
    if (extendsJdkClass(type)) {
      return new OpenFieldsSerializer(plain.fields());
    }
    FieldSerializer.FieldSerializerConfig config = new FieldSerializer.FieldSerializerConfig();
    config.setIgnoreSyntheticFields(false);
    return new FieldSerializer<>(this, type, config);
  }

  private static boolean extendsJdkClass(Class<?> type) {
    Class<?> base = type;
    while (!Classes.isFromJdk(base)) {
      base = base.getSuperclass();
    }
    return base != Object.class;
  }

  private static int fieldCount(Serializer serializer) {
    return serializer instanceof FieldSerializer<?> fields ? fields.getFields().length : 0;
  }

  @Override
  public void addDefaultSerializer(Class type, Serializer serializer) {
    super.addDefaultSerializer(type, serializer);
    noteDefault(type);
  }

  @Override
  public void addDefaultSerializer(Class type, SerializerFactory factory) {
    super.addDefaultSerializer(type, factory);
    noteDefault(type);
  }

  @Override
  public void addDefaultSerializer(Class type, Class<? extends Serializer> serializerClass) {
    super.addDefaultSerializer(type, serializerClass);
    noteDefault(type);
  }

  private void noteDefault(Class<?> type) {
    if (userDefaultTypes != null) {
      userDefaultTypes.add(type);
    }
  }

  private boolean hasUserDefault(Class<?> type) {
    return userDefaultTypes != null
        && userDefaultTypes.stream().anyMatch(base -> base.isAssignableFrom(type));
  }

  private final class HandOver extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output output, Object value) {
      byte[] bytes;
      try {
        bytes = codecs.fallback.takeFromKryo(value);
      } catch (Unsuited e) {
        throw Fallback.refusal("a value", new FieldPath(null, "", value, false));
      }
      output.writeVarInt(bytes.length, true);
      output.writeBytes(bytes);
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      return Objects.requireNonNull(codecs.fromBytes(input.readBytes(input.readVarInt(true))));
    }

    @Override
    public Object copy(Kryo kryo, Object original) {
      return Objects.requireNonNull(codecs.fromBytes(codecs.toBytes(original)));
    }
  }

  /** Kryo's FieldSerializer fails on a JDK superclass's fields even if they are transient. */
  private static final class OpenFieldsSerializer extends Serializer<Object> {
    private final List<Field> fields;

    OpenFieldsSerializer(List<Field> fields) {
      this.fields = fields;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
      for (Field field : fields) {
        kryo.writeClassAndObject(output, SerialForm.valueOf(field, value));
      }
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      Object value = kryo.newInstance(type);
      kryo.reference(value);
      for (Field field : fields) {
        try {
          field.set(value, kryo.readClassAndObject(input));
        } catch (IllegalAccessException e) {
          throw new LinkageError("Cannot set " + field, e);
        }
      }
      return value;
    }
  }

  @SuppressWarnings("NonApiType") // It serves this class alone.
  private static final class LinkedHashMapSerializer
      extends MapSerializer<LinkedHashMap<Object, Object>> {
    @Override
    protected void writeHeader(Kryo kryo, Output output, LinkedHashMap<Object, Object> map) {
      output.writeBoolean(ContainerCodecs.isInAccessOrder(map));
    }

    @Override
    protected LinkedHashMap<Object, Object> create(
        Kryo kryo, Input input, Class<? extends LinkedHashMap<Object, Object>> type, int size) {
      return new LinkedHashMap<>(16, 0.75f, input.readBoolean());
    }
  }
}
