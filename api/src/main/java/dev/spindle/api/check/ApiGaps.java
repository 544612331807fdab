package dev.spindle.api.check;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Finds what an application's jars use of Spark, and of the libraries that come with it, and this
 * class path lacks.
 */
final class ApiGaps {
  private static final String SPARK = "org/apache/spark/";
  private static final String SPARK_EXAMPLES = SPARK + "examples/";
  private static final String KRYO = "com/esotericsoftware/";
  private static final String CHILL = "com/twitter/chill/";

  /** Programs leave these out of their jars, because Spark's class path has them. */
  private static final List<String> LIBRARIES_OF_SPARK =
      List.of(
          CHILL,
          "com/clearspring/analytics/",
          "com/codahale/metrics/",
          "com/fasterxml/jackson/",
          "com/ibm/icu/",
          "com/univocity/parsers/",
          "io/netty/",
          "org/apache/arrow/",
          "org/apache/avro/",
          "org/apache/curator/",
          "org/apache/datasketches/",
          "org/apache/orc/",
          "org/apache/parquet/",
          "org/apache/zookeeper/",
          "org/json4s/",
          "org/roaringbitmap/",
          "org/threeten/extra/",
          "org/yaml/snakeyaml/");

  private final Map<String, ClassFile> application = new HashMap<>();
  private final Map<String, Optional<ClassFile>> provided = new HashMap<>();

  private ApiGaps() {}

  /** Returns what is missing, by the class that uses it. */
  static Map<String, Set<String>> in(List<Path> jars) {
    ApiGaps gaps = new ApiGaps();
    jars.forEach(gaps::read);
    if (gaps.application.containsKey(SPARK + "SparkContext")) {
      // Spark itself is bundled. Its classes do not work on this engine, and are not the
      // application's.
      gaps.application
          .keySet()
          .removeIf(name -> name.startsWith(SPARK) && !name.startsWith(SPARK_EXAMPLES));
    }
    Map<String, Set<String>> byCaller = new TreeMap<>();
    for (ClassFile caller : gaps.application.values()) {
      if (caller.name().startsWith(KRYO) || caller.name().startsWith(CHILL)) {
        continue; // They fit Spark's Kryo. What the program uses of them is checked.
      }
      Set<String> missing = gaps.missingFor(caller);
      if (!missing.isEmpty()) {
        byCaller.put(caller.name().replace('/', '.'), missing);
      }
    }
    return byCaller;
  }

  private void read(Path jar) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) {
          ClassFile file = parse(zip, entry);
          application.putIfAbsent(file.name(), file);
        }
      }
    } catch (NoSuchFileException e) {
      throw new SpindleException(jar + " does not exist.", e);
    } catch (IOException e) {
      throw new SpindleException("Cannot read " + jar + " as a jar: " + e.getMessage(), e);
    }
  }

  private static ClassFile parse(ZipFile zip, ZipEntry entry) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      return ClassFile.parse(in.readAllBytes());
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
      throw new IOException(entry.getName() + " is damaged, or made for a newer Java.", e);
    }
  }

  private Set<String> missingFor(ClassFile caller) {
    Set<String> missing = new TreeSet<>();
    for (String name : caller.usedClasses()) {
      if (isApi(name) && find(name).isEmpty()) {
        missing.add("class " + name.replace('/', '.'));
      } else if (isLibrary(name) && !isLibrary(caller.name()) && find(name).isEmpty()) {
        // The libraries' uses of one another are mostly optional.
        missing.add("class " + name.replace('/', '.') + " (add its library with --jars)");
      }
    }
    caller.usedMembers().stream()
        .filter(this::isMissing)
        .map(Member::describe)
        .forEach(missing::add);
    return missing;
  }

  /**
   * Looks through the owner's supertypes, since a program reaches Spark's members through its own
   * subclasses too.
   */
  private boolean isMissing(Member member) {
    boolean extendsApi = false;
    Set<String> seen = new HashSet<>(Set.of(member.owner()));
    Deque<String> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      ClassFile type = find(waiting.remove()).orElse(null);
      // A class that is not here may declare anything. If it is Spark's it is reported as a whole.
      if (type == null || type.declared().contains(member.name() + member.descriptor())) {
        return false;
      }
      extendsApi |= isApi(type.name());
      if (!member.isConstructor()) {
        type.supertypes().stream().filter(seen::add).forEach(waiting::add);
      }
    }
    return extendsApi;
  }

  /**
   * As at run time, our Spark and Kryo classes come before the application's, and its other classes
   * before ours.
   */
  private Optional<ClassFile> find(String name) {
    Optional<ClassFile> own = Optional.ofNullable(application.get(name));
    return own.isPresent() && !isApi(name)
        ? own
        : provided.computeIfAbsent(name, ApiGaps::readProvided).or(() -> own);
  }

  /** Kryo counts, since ours is a later major version than Spark's and always wins. */
  private static boolean isApi(String name) {
    return name.startsWith(SPARK) || name.startsWith(KRYO);
  }

  private static boolean isLibrary(String name) {
    return LIBRARIES_OF_SPARK.stream().anyMatch(name::startsWith);
  }

  private static Optional<ClassFile> readProvided(String name) {
    try (InputStream in = ApiGaps.class.getClassLoader().getResourceAsStream(name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(ClassFile.parse(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
