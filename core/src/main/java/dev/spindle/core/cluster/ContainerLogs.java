package dev.spindle.core.cluster;

import java.util.Map;

/** Where the NodeManager shows the logs of the container that this JVM runs in. */
public final class ContainerLogs {
  /** Set by whoever launches a container, to {@code http://} or {@code https://}. */
  public static final String SCHEME_VARIABLE = "SPINDLE_WEB_SCHEME";

  private ContainerLogs() {}

  /** By the log's name. Empty outside a container that Spindle launched. */
  public static Map<String, String> links(Map<String, String> environment) {
    String scheme = environment.get(SCHEME_VARIABLE);
    if (scheme == null) {
      return Map.of();
    }
    String folder =
        "%s%s:%s/node/containerlogs/%s/%s/"
            .formatted(
                scheme,
                environment.get("NM_HOST"),
                environment.get("NM_HTTP_PORT"),
                environment.get("CONTAINER_ID"),
                environment.get("HADOOP_USER_NAME"));
    return Map.of("stdout", folder + "stdout?start=-4096", "stderr", folder + "stderr?start=-4096");
  }
}
