package dev.spindle.examples;

/** Checks a program's arguments. */
final class Usage {
  private Usage() {}

  /** Throws unless there is one argument for each name. */
  static void check(String[] args, String program, String... names) {
    if (args.length != names.length) {
      throw new IllegalArgumentException("Usage: " + program + " " + String.join(" ", names));
    }
  }
}
