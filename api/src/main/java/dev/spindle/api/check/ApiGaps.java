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
 * Finds the classes and members of Spark that an application's jars use and this class path lacks.
 */
final class ApiGaps {
  private static final String SPARK = "org/apache/spark/";
  private static final String SPARK_EXAMPLES = SPARK + "examples/";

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
      if (name.startsWith(SPARK) && find(name).isEmpty()) {
        missing.add("class " + name.replace('/', '.'));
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
    boolean extendsSpark = false;
    Set<String> seen = new HashSet<>(Set.of(member.owner()));
    Deque<String> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      ClassFile type = find(waiting.remove()).orElse(null);
      // A class that is not here may declare anything. If it is Spark's it is reported as a whole.
      if (type == null || type.declared().contains(member.name() + member.descriptor())) {
        return false;
      }
      extendsSpark |= type.name().startsWith(SPARK);
      if (!member.isConstructor()) {
        type.supertypes().stream().filter(seen::add).forEach(waiting::add);
      }
    }
    return extendsSpark;
  }

  /**
   * As at run time, our Spark classes come before the application's, and its other classes before
   * ours.
   */
  private Optional<ClassFile> find(String name) {
    Optional<ClassFile> own = Optional.ofNullable(application.get(name));
    return own.isPresent() && !name.startsWith(SPARK)
        ? own
        : provided.computeIfAbsent(name, ApiGaps::readProvided).or(() -> own);
  }

  private static Optional<ClassFile> readProvided(String name) {
    try (InputStream in = ApiGaps.class.getClassLoader().getResourceAsStream(name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(ClassFile.parse(in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
