package dev.spindle.api.action;

import dev.spindle.api.value.Copier;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import java.util.ArrayList;
import java.util.List;

/**
 * The actions that find the records at one end of an order. Of records that tie, the earlier win.
 */
public final class Extremes {
  private Extremes() {}

  public static <T> List<T> first(Driver driver, RDD<T> rdd, int count, KeyOrder order) {
    if (count < 0) {
      throw new IllegalArgumentException(
          "The number of records cannot be negative, but is " + count + ".");
    }
    Leaders<T> leaders = new Leaders<>(count, order);
    if (count > 0) {
      for (List<T> ofPartition : driver.runJob(rdd, new LeadersOfPartition<T>(count, order))) {
        ofPartition.stream().filter(leaders::wouldAdmit).forEachOrdered(leaders::admit);
      }
    }
    return leaders.inOrder();
  }

  public static <T> T first(Driver driver, RDD<T> rdd, KeyOrder order) {
    return Takes.only(first(driver, rdd, 1, order));
  }

  private record LeadersOfPartition<T>(int count, KeyOrder order)
      implements PartitionAction<T, List<T>> {
    @Override
    public List<T> run(Cursor<T> records, RunningTask task) throws Exception {
      Copier copier = new Copier(task.codecs());
      Leaders<T> leaders = new Leaders<>(count, order);
      for (Object next = records.next(); next != Cursor.END; next = records.next()) {
        T record = Unchecked.cast(next);
        if (leaders.wouldAdmit(record)) {
          leaders.admit(copier.copy(record));
        }
      }
      return leaders.inOrder();
    }
  }

  /**
   * The first records so far. Candidates gather until there are twice as many as needed, and are
   * then sorted and cut.
   */
  private static final class Leaders<T> {
    private final int count;
    private final KeyOrder order;
    private final List<T> candidates = new ArrayList<>();
    private boolean wasCut;

    Leaders(int count, KeyOrder order) {
      this.count = count;
      this.order = order;
    }

    boolean wouldAdmit(T record) {
      return !wasCut || order.compare(record, candidates.get(count - 1)) < 0;
    }

    void admit(T record) {
      candidates.add(record);
      if (candidates.size() >= 2L * count) {
        sortAndCut();
      }
    }

    List<T> inOrder() {
      sortAndCut();
      return candidates;
    }

    private void sortAndCut() {
      candidates.sort(order::compare);
      if (candidates.size() > count) {
        candidates.subList(count, candidates.size()).clear();
        wasCut = true;
      }
    }
  }
}
