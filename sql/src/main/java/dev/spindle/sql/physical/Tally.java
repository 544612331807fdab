package dev.spindle.sql.physical;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.task.Accumulable;

/** Numbers that tasks add to, each partition's once however often it runs. */
final class Tally extends Accumulable {
  private final long[] totals;

  private Tally(int size) {
    totals = new long[size];
  }

  static Tally register(int size, Driver driver) {
    Tally tally = new Tally(size);
    driver.accumulators().register(tally);
    return tally;
  }

  synchronized void add(int index, long amount) {
    totals[index] += amount;
  }

  synchronized long get(int index) {
    return totals[index];
  }

  @Override
  protected Accumulable emptyCopy() {
    return new Tally(totals.length);
  }

  @Override
  protected void mergeCopy(Accumulable copy) {
    for (int index = 0; index < totals.length; index++) {
      add(index, ((Tally) copy).get(index));
    }
  }
}
