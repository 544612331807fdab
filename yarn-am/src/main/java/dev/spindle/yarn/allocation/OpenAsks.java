package dev.spindle.yarn.allocation;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.NodeId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The asks that YARN has not yet granted, and where they point: first at nodes whose shuffle files
 * nobody serves, then at hosts with waiting tasks, then anywhere. An ask stays as it is while its
 * place is still of use, because a new one starts YARN's wait for that place again.
 */
final class OpenAsks {
  /** YARN takes a host as a hint, so this many offers elsewhere are declined for a node's sake. */
  static final int MAX_DECLINES = 6;

  private final Decisions decisions;
  private final Map<NodeId, Ask> forNodes = new LinkedHashMap<>();
  private final List<Ask> forHosts = new ArrayList<>();
  private int forAnywhere;
  private Ask anywhere = new Ask(0, new ContainerSize(0, 0), List.of());
  private long lastId;

  private ExecutorDemand demand = ExecutorDemand.NONE;

  /** Nodes that have just lost an executor, which the scheduler may not have heard yet. */
  private final Set<NodeId> vacated = new LinkedHashSet<>();

  private final Map<NodeId, Integer> declines = new HashMap<>();

  OpenAsks(Decisions decisions) {
    this.decisions = decisions;
  }

  int count() {
    return forNodes.size() + forHosts.size() + forAnywhere;
  }

  ContainerSize size() {
    return anywhere.size();
  }

  /** Only while no ask is open. */
  void resize(ContainerSize size) {
    anywhere = new Ask(++lastId, size, List.of());
  }

  void follow(ExecutorDemand next) {
    List<String> added = without(next.excludedHosts(), demand.excludedHosts());
    List<String> removed = without(demand.excludedHosts(), next.excludedHosts());
    if (!added.isEmpty() || !removed.isEmpty()) {
      decisions.avoid(added, removed);
    }
    for (NodeId node : demand.unservedNodes()) {
      if (!next.unservedNodes().contains(node)) {
        // It stays vacated: this demand may be older than the loss of its latest executor.
        declines.remove(node);
      }
    }
    demand = next;
  }

  boolean avoids(NodeId node) {
    return demand.excludedHosts().contains(node.host());
  }

  /** Has the next executor sought on this node. */
  void seek(NodeId node) {
    vacated.add(node);
    declines.remove(node);
  }

  /** For a node that is gone, or on which executors do not start. */
  void stopSeeking(NodeId node) {
    vacated.remove(node);
    declines.put(node, MAX_DECLINES);
  }

  /**
   * Closes the ask that a grant answers, and returns whether its container is wanted. One that
   * answers a withdrawn ask does for another, unless that is meant for a node.
   */
  boolean accept(long askId, NodeId node) {
    if (askId < anywhere.id()) {
      return false; // It has an earlier size.
    }
    Optional<NodeId> meantFor =
        forNodes.keySet().stream()
            .filter(sought -> requireNonNull(forNodes.get(sought)).id() == askId)
            .findFirst();
    meantFor.ifPresent(this::withdrawForNode);
    boolean closedOne = meantFor.isPresent() || withdrawOther(askId);
    if (avoids(node)) {
      return false;
    }
    if (forNodes.containsKey(node) || meantFor.equals(Optional.of(node))) {
      vacated.remove(node);
      return true;
    }
    if (meantFor.isPresent()) {
      declines.merge(meantFor.get(), 1, Integer::sum);
      return false;
    }
    return closedOne || forAnywhere + forHosts.size() > 0;
  }

  /** Leaves exactly {@code missing} asks open, given the node of each container that is held. */
  void adjust(int missing, List<NodeId> held) {
    List<NodeId> sought = soughtNodes(held).limit(missing).toList();
    vacated.retainAll(sought);
    List.copyOf(forNodes.keySet()).stream()
        .filter(node -> !sought.contains(node))
        .forEach(this::withdrawForNode);
    sought.forEach(node -> forNodes.computeIfAbsent(node, key -> ask(List.of(key.host()))));

    adjustForHosts(missing - forNodes.size(), held);

    for (; count() > missing; forAnywhere--) {
      decisions.withdraw(anywhere);
    }
    for (; count() < missing; forAnywhere++) {
      decisions.ask(anywhere);
    }
  }

  private Stream<NodeId> soughtNodes(List<NodeId> held) {
    return Stream.concat(
            demand.unservedNodes().stream().sorted(Comparator.comparing(NodeId::toString)),
            vacated.stream())
        .distinct()
        .filter(node -> !held.contains(node) && !avoids(node))
        .filter(node -> declines.getOrDefault(node, 0) < MAX_DECLINES);
  }

  private void adjustForHosts(int most, List<NodeId> held) {
    Map<String, Integer> tasksByHost = new HashMap<>(demand.pendingTasksByHost());
    tasksByHost.keySet().removeAll(demand.excludedHosts());
    for (int i = forHosts.size() - 1; i >= 0; i--) {
      if (forHosts.size() > most
          || forHosts.get(i).hosts().stream().noneMatch(tasksByHost::containsKey)) {
        decisions.withdraw(forHosts.remove(i));
      }
    }
    if (forHosts.size() < most && !tasksByHost.isEmpty()) {
      List<String> taken = new ArrayList<>();
      held.forEach(node -> taken.add(node.host()));
      forNodes.keySet().forEach(node -> taken.add(node.host()));
      forHosts.forEach(ask -> taken.addAll(ask.hosts()));
      HostPlanner planner = new HostPlanner(tasksByHost, taken, size().cores());
      while (forHosts.size() < most && planner.hasNext()) {
        forHosts.add(ask(planner.next()));
      }
    }
  }

  private Ask ask(List<String> hosts) {
    Ask ask = new Ask(++lastId, size(), hosts);
    decisions.ask(ask);
    return ask;
  }

  private void withdrawForNode(NodeId node) {
    decisions.withdraw(requireNonNull(forNodes.remove(node)));
  }

  private boolean withdrawOther(long askId) {
    if (askId == anywhere.id() && forAnywhere > 0) {
      forAnywhere--;
      decisions.withdraw(anywhere);
      return true;
    }
    Optional<Ask> answered = forHosts.stream().filter(ask -> ask.id() == askId).findFirst();
    answered.ifPresent(forHosts::remove);
    answered.ifPresent(decisions::withdraw);
    return answered.isPresent();
  }

  private static List<String> without(Set<String> hosts, Set<String> others) {
    return hosts.stream().filter(host -> !others.contains(host)).sorted().toList();
  }
}
