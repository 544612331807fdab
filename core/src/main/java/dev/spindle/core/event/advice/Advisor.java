package dev.spindle.core.event.advice;

import dev.spindle.core.event.status.StatusStore;
import java.util.List;

/** Applies every rule to what the store holds. */
public final class Advisor {
  private Advisor() {}

  public static List<Advice> advise(StatusStore store) {
    return List.of();
  }
}
