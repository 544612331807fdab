package dev.spindle.core.event.advice;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * What a rule saw in one stage.
 *
 * @param subject findings of one kind and subject add up, as those of a loop's stages do
 * @param millis about how much of the application's time is at stake
 * @param leastMillis below which it could be noise, or is not worth anyone's attention
 */
record Finding(String subject, long millis, long leastMillis, Advice advice) {
  /** Speaks of the worst, with the time of all. */
  static Finding merge(List<Finding> alike) {
    Finding worst = Collections.max(alike, Comparator.comparingLong(Finding::millis));
    Advice advice = worst.advice;
    int others = alike.size() - 1;
    if (others > 0) {
      advice =
          new Advice(
              advice.kind(),
              advice.title(),
              advice.finding()
                  + " The same happened in "
                  + Words.count(others, "other stage")
                  + ".",
              advice.remedy(),
              advice.stageId(),
              advice.line(),
              advice.setting());
    }
    return new Finding(
        worst.subject, alike.stream().mapToLong(Finding::millis).sum(), worst.leastMillis, advice);
  }
}
