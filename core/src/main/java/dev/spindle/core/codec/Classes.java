package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;

/** Finds classes by name, and fingerprints them so that two JVMs can tell they agree. */
final class Classes {
  private Classes() {}

  static Class<?> load(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      throw missing(name, e);
    } catch (NoClassDefFoundError e) {
      throw missing(String.valueOf(e.getMessage()), e);
    }
  }

  static SpindleException missing(String name, Throwable cause) {
    return new SpindleException(
        "Class "
            + name.replace('/', '.')
            + " is not on the class path of the JVM that has to read it."
            + " Put it in the application's jar, or add its jar with --jars.",
        cause);
  }

  static SpindleException differs(String name) {
    return new SpindleException(
        "Class "
            + name
            + " is not the same where it was written and where it is read."
            + " Give the driver and the executors one version of its jar.");
  }

  static boolean isFromJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  /** FNV-1a, which is the same in every JVM. */
  static long hash(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }
}
