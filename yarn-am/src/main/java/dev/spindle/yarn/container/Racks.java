package dev.spindle.yarn.container;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.net.NetworkTopology;
import org.apache.hadoop.net.Node;
import org.apache.hadoop.net.ScriptBasedMapping;
import org.apache.hadoop.yarn.util.RackResolver;

/** The cluster's topology, as Hadoop's configuration gives it. Thread-safe. */
public final class Racks {
  private final Configuration configuration;
  private final boolean configured;

  public Racks(Configuration configuration) {
    this.configuration = configuration;
    String usualMapping = ScriptBasedMapping.class.getName();
    this.configured =
        configuration.get(CommonConfigurationKeysPublic.NET_TOPOLOGY_SCRIPT_FILE_NAME_KEY) != null
            || !configuration
                .get(
                    CommonConfigurationKeysPublic.NET_TOPOLOGY_NODE_SWITCH_MAPPING_IMPL_KEY,
                    usualMapping)
                .equals(usualMapping);
  }

  /** Leaves out hosts with no rack. May run the site's script, whose answers Hadoop keeps. */
  public Map<String, String> of(Collection<String> hosts) {
    Map<String, String> racks = new HashMap<>();
    if (configured && !hosts.isEmpty()) {
      for (Node node : RackResolver.resolve(configuration, List.copyOf(hosts))) {
        if (!node.getNetworkLocation().equals(NetworkTopology.DEFAULT_RACK)) {
          racks.put(node.getName(), node.getNetworkLocation());
        }
      }
    }
    return racks;
  }
}
