package dev.spindle.core.cluster;

import java.io.Serializable;

/** A NodeManager, or what stands for one. All executors of a node share its shuffle files. */
public record NodeId(String host, int port) implements Serializable {
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
