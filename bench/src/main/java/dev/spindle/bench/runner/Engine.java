package dev.spindle.bench.runner;

/** What a job is run on. */
enum Engine {
  SPARK("Spark"),
  TUNED("Spark, tuned"),
  SPINDLE("Spindle");

  final String title;

  Engine(String title) {
    this.title = title;
  }
}
