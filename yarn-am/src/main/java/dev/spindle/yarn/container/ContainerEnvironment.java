package dev.spindle.yarn.container;

import dev.spindle.core.common.SpindleException;

/** The variables that a NodeManager sets. */
public final class ContainerEnvironment {
  private ContainerEnvironment() {}

  public static String get(String name) {
    String value = System.getenv(name);
    if (value == null) {
      throw new SpindleException(name + " is not set. Only YARN can start this process.");
    }
    return value;
  }
}
