package dev.spindle.yarn.allocation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Spreads new executors over hosts in proportion to the tasks that wait for each. */
final class HostPlanner {
  /** As many as a block has replicas, so that one full host does not cost the locality. */
  private static final int HOSTS_PER_ASK = 3;

  private record Host(String name, int tasks, int executors) {
    double tasksForNextExecutor() {
      return (double) tasks / (executors + 1);
    }
  }

  private final PriorityQueue<Host> inNeed =
      new PriorityQueue<>(
          Comparator.comparingDouble(Host::tasksForNextExecutor)
              .reversed()
              .thenComparing(Host::name));
  private final int slots;

  /** {@code taken} has a host once for each executor that runs there or was asked for there. */
  HostPlanner(Map<String, Integer> tasksByHost, List<String> taken, int slots) {
    this.slots = slots;
    Map<String, Integer> executors = new HashMap<>();
    taken.forEach(host -> executors.merge(host, 1, Integer::sum));
    tasksByHost.forEach(
        (host, tasks) -> offer(new Host(host, tasks, executors.getOrDefault(host, 0))));
  }

  boolean hasNext() {
    return !inNeed.isEmpty();
  }

  /** The hosts for one more executor. */
  List<String> next() {
    List<Host> chosen = new ArrayList<>();
    while (chosen.size() < HOSTS_PER_ASK && hasNext()) {
      chosen.add(inNeed.remove());
    }
    chosen.forEach(host -> offer(new Host(host.name(), host.tasks(), host.executors() + 1)));
    return chosen.stream().map(Host::name).toList();
  }

  private void offer(Host host) {
    if (host.tasks() > (long) host.executors() * slots) {
      inNeed.add(host);
    }
  }
}
