package dev.spindle.core.common;

import java.lang.ref.Cleaner;

/** Frees what belongs to objects that the program can no longer reach. */
public final class Cleaners {
  private static final Cleaner CLEANER = Cleaner.create();

  private Cleaners() {}

  /** The action must not refer to the owner. */
  public static void whenUnreachable(Object owner, Runnable action) {
    CLEANER.register(owner, action);
  }
}
