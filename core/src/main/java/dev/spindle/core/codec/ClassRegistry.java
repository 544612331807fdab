package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses each class's codec, and maps the hashes in encoded values back to classes. Thread-safe.
 */
final class ClassRegistry {
  private final Codecs codecs;
  private final Map<Class<?>, ClassEntry> byClass = new ConcurrentHashMap<>();
  private final Map<Long, ClassEntry> byHash = new ConcurrentHashMap<>();
  private final Map<Long, String> names = new ConcurrentHashMap<>();
  private @Nullable List<CodecProvider> providers;

  ClassRegistry(Codecs codecs) {
    this.codecs = codecs;
  }

  ClassEntry entryFor(Class<?> type) {
    ClassEntry known = byClass.get(type);
    if (known != null) {
      return known;
    }
    // Not computeIfAbsent: choosing a codec may run the user's code, which may encode.
    ClassEntry entry = choose(type);
    if (entry.tag() == StructuredTags.OBJECT && entry.codec() != null) {
      ClassEntry rival = byHash.putIfAbsent(entry.hash(), entry);
      if (rival != null && rival.type() != entry.type()) {
        throw indistinguishable(rival.type().getName(), type.getName());
      }
    }
    return Objects.requireNonNullElse(byClass.putIfAbsent(type, entry), entry);
  }

  /** Notes a line of a class table. The class is loaded when a value needs it. */
  void learn(long hash, String name) {
    String known = names.get(hash);
    if (known == null) {
      known = names.putIfAbsent(hash, name);
    }
    if (known != null && !known.equals(name)) {
      throw indistinguishable(known, name);
    }
  }

  ClassEntry entryFor(long hash) {
    ClassEntry entry = byHash.get(hash);
    if (entry != null) {
      return entry;
    }
    String name = names.get(hash);
    if (name == null) {
      throw new IllegalStateException("A value was read before the class table that goes with it");
    }
    entry = entryFor(Classes.load(name, codecs.loader));
    if (entry.hash() != hash) {
      throw Classes.differs(name);
    }
    return entry;
  }

  private static SpindleException indistinguishable(String first, String second) {
    return new SpindleException(
        "Records hold two classes that cannot be told apart once encoded, %s and %s. Load each class with one class loader, or rename one."
            .formatted(first, second));
  }

  private ClassEntry choose(Class<?> type) {
    int tag = type.isArray() ? PrimitiveArrayCodec.tagOf(type) : TupleCodec.tagOf(type);
    if (tag != StructuredTags.OBJECT) {
      return new ClassEntry(type, tag, 0, codecForTag(tag), false, true);
    }
    Class<?> parent = type.getSuperclass();
    if (parent != null && parent.isEnum()) { // A constant with a body.
      return entryFor(parent);
    }
    LeafCodec foreign = hasUserSerializer(type) ? codecs.kryos().codecFor(type) : provided(type);
    if (foreign != null) {
      return entry(type, "foreign", new ForeignCodec(foreign), true, false);
    }
    boolean serializable = Serializable.class.isAssignableFrom(type);
    if (type.isArray()) {
      return entry(type, "", new ObjectArrayCodec(type.getComponentType()), false, true);
    }
    if (type.isEnum()) {
      EnumCodec codec = new EnumCodec(type);
      return entry(type, codec.layout(), codec, false, true);
    }
    PlainClass plain = PlainClass.of(type, CodecSettings.followsKryoRules(codecs.settings));
    if (plain != null) {
      return entry(type, plain.layout(), CodecGenerator.generate(plain), false, plain.suitsJava());
    }
    ValueCodec ofAvro = AvroCodecs.find(type);
    return entry(type, "", ofAvro != null ? ofAvro : jdkCodec(type), false, serializable);
  }

  static @Nullable ValueCodec jdkCodec(Class<?> type) {
    ValueCodec container = ContainerCodecs.find(type);
    return container != null ? container : JdkValueCodecs.find(type);
  }

  static ValueCodec codecForTag(int tag) {
    return tag <= StructuredTags.TUPLE5 ? TupleCodec.forTag(tag) : PrimitiveArrayCodec.forTag(tag);
  }

  private static ClassEntry entry(
      Class<?> type,
      String layout,
      @Nullable ValueCodec codec,
      boolean foreign,
      boolean suitsJava) {
    long hash = Classes.hash(type.getName()) + 31 * Classes.hash(layout);
    return new ClassEntry(type, StructuredTags.OBJECT, hash, codec, foreign, suitsJava);
  }

  private boolean hasUserSerializer(Class<?> type) {
    return !type.isHidden()
        && (namesKryoSerializer(type)
            || (CodecSettings.customizesKryo(codecs.settings)
                && codecs.kryos().hasUserSerializer(type)));
  }

  /** Goes by names, so that Kryo is not loaded for classes that do not mention it. */
  static boolean namesKryoSerializer(Class<?> type) {
    if (Classes.isFromJdk(type)) {
      return false;
    }
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      if (annotation
          .annotationType()
          .getName()
          .equals("com.esotericsoftware.kryo.DefaultSerializer")) {
        return true;
      }
    }
    return isKryoSerializable(type);
  }

  private static boolean isKryoSerializable(@Nullable Class<?> type) {
    if (type == null) {
      return false;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (isKryoSerializable(implemented)) {
        return true;
      }
    }
    return type.getName().equals("com.esotericsoftware.kryo.KryoSerializable")
        || isKryoSerializable(type.getSuperclass());
  }

  @Nullable LeafCodec provided(Class<?> type) {
    if (Serializable.class.isAssignableFrom(type) || Classes.isFromJdk(type)) {
      return null;
    }
    for (CodecProvider provider : providers()) {
      LeafCodec codec = provider.codecFor(type, codecs.settings, codecs.loader);
      if (codec != null) {
        return codec;
      }
    }
    return null;
  }

  private synchronized List<CodecProvider> providers() {
    if (providers == null) {
      List<CodecProvider> found = new ArrayList<>();
      ServiceLoader.load(CodecProvider.class, Codecs.class.getClassLoader()).forEach(found::add);
      providers = found;
    }
    return providers;
  }

  private static final class ForeignCodec extends ValueCodec {
    private final LeafCodec leaf;

    ForeignCodec(LeafCodec leaf) {
      super(Kind.LEAF);
      this.leaf = leaf;
    }

    @Override
    void write(Object value, Encoder encoder, ByteOutput out) {
      leaf.write(value, out);
    }

    @Override
    Object read(Decoder decoder, ByteInput in) {
      return leaf.read(in);
    }
  }
}
