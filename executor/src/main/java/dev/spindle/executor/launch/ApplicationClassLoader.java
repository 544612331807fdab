package dev.spindle.executor.launch;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Loads the user's jars, and keeps Spindle's libraries out of their way.
 *
 * <p>The user's copy of a class or resource wins, so user code sees its own Guava, protobuf or
 * Jackson. What user code and the engine hand to each other must be one class on both sides, so for
 * the JDK and the shared packages Spindle's copy wins, and the user's only fills gaps.
 */
public final class ApplicationClassLoader extends URLClassLoader {
  private static final List<String> SHARED_PACKAGES =
      List.of(
          "dev.spindle.",
          "org.apache.spark.",
          "scala.",
          "org.apache.hadoop.",
          "com.esotericsoftware.",
          "org.objenesis.",
          "org.apache.logging.",
          "org.apache.log4j.",
          "org.apache.commons.logging.",
          "org.slf4j.");

  /** Files by which shared libraries configure themselves. A fat jar often holds stale ones. */
  private static final Pattern SHARED_FILES =
      Pattern.compile(
          "(core|hdfs|yarn|mapred)-(default|site)\\.xml|\\w+-version-info\\.properties|log4j2?\\.\\w+");

  private static final String SERVICES = "META-INF/services/";

  static {
    registerAsParallelCapable();
  }

  private final ClassLoader engine;

  /** Each of {@code jars} may also be a folder of classes. */
  public ApplicationClassLoader(List<Path> jars, ClassLoader parent) {
    super(jars.stream().map(ApplicationClassLoader::toUrl).toArray(URL[]::new), parent);
    this.engine = parent;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      return usersClassWins(name) ? findClass(name) : super.loadClass(name, resolve);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    if (isSharedResource(name)) {
      return super.getResource(name);
    }
    URL users = findResource(name);
    return users != null || hidesEngineProviders(name) ? users : engine.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (isSharedResource(name)) {
      return super.getResources(name);
    }
    List<URL> found = Collections.list(findResources(name));
    if (!hidesEngineProviders(name)) {
      found.addAll(Collections.list(engine.getResources(name)));
    }
    return Collections.enumeration(found);
  }

  private boolean usersClassWins(String className) {
    if (className.startsWith("java.") || isSharedName(className)) {
      return false;
    }
    String file = className.replace('.', '/') + ".class";
    return findResource(file) != null && !JdkPackages.contains(className);
  }

  /** Spindle's providers implement Spindle's copy of a service, so they do not fit the user's. */
  private boolean hidesEngineProviders(String resource) {
    return resource.startsWith(SERVICES) && usersClassWins(resource.substring(SERVICES.length()));
  }

  private static boolean isSharedResource(String name) {
    String dotted =
        name.startsWith(SERVICES) ? name.substring(SERVICES.length()) : name.replace('/', '.');
    return isSharedName(dotted)
        || JdkPackages.contains(dotted.replaceFirst("\\.class$", ""))
        || SHARED_FILES.matcher(name).matches();
  }

  private static boolean isSharedName(String name) {
    return SHARED_PACKAGES.stream().anyMatch(name::startsWith);
  }

  private static URL toUrl(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(jar.toString(), e);
    }
  }

  /** Old jars carry copies of packages, such as javax.xml.parsers, that the JDK now has. */
  private static final class JdkPackages {
    private static final Set<String> NAMES = new HashSet<>();

    static {
      ModuleLayer.boot().modules().forEach(module -> NAMES.addAll(module.getPackages()));
    }

    static boolean contains(String className) {
      return NAMES.contains(className.substring(0, Math.max(0, className.lastIndexOf('.'))));
    }
  }
}
