package dev.spindle.yarn.backend;

/** One direction of a stream: messages are delayed, and keep their order. */
final class Link {
  private final Simulation world;
  private long lastArrival;

  Link(Simulation world) {
    this.world = world;
  }

  long nextArrival() {
    lastArrival = Math.max(lastArrival, world.soon());
    return lastArrival;
  }

  void send(Runnable arrival) {
    world.at(nextArrival(), arrival);
  }
}
