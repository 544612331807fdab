package dev.spindle.yarn.backend;

/** What goes wrong in a simulation. */
enum Weather {
  /** Tasks fail now and then, and dynamic allocation releases executors. No map may run twice. */
  CALM,
  /** Executors die, and are replaced on their nodes. No map may run twice. */
  EXECUTORS_DIE,
  /** Anything. */
  STORM
}
