package dev.spindle.yarn.allocation;

import org.apache.hadoop.yarn.api.records.Resource;

/** What a container is asked for. YARN may round it up. */
public record ContainerSize(long megabytes, int cores) {
  public boolean fitsIn(Resource maximum) {
    return megabytes <= maximum.getMemorySize() && cores <= maximum.getVirtualCores();
  }

  public Resource toResource() {
    return Resource.newInstance(megabytes, cores);
  }
}
