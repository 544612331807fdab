package dev.spindle.api.transform;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Pairs each left value of a group with each right value, left-major. A {@link Specializer}
 * template.
 */
final class JoinCursor extends Cursor<Object> {
  private final Cursor<?> groups;
  private @Nullable Object key;
  private @Nullable Object left;
  private Iterator<?> lefts = Collections.emptyIterator();
  private Iterable<?> rightSide = List.of();
  private Iterator<?> rights = Collections.emptyIterator();

  JoinCursor(Cursor<?> groups) {
    this.groups = groups;
  }

  @Override
  public Object next() throws Exception {
    if (!rights.hasNext()) {
      if (lefts.hasNext()) {
        rights = rightSide.iterator();
      } else if (!moveToMatchedGroup()) {
        return END;
      }
      left = lefts.next();
    }
    return new Tuple2<>(key, new Tuple2<>(left, rights.next()));
  }

  private boolean moveToMatchedGroup() throws Exception {
    for (Object record = groups.next(); record != END; record = groups.next()) {
      Tuple2<?, Iterable<?>[]> group = Unchecked.cast(record);
      Iterable<?>[] sides = group._2();
      Iterator<?> leftValues = sides[0].iterator();
      if (leftValues.hasNext()) {
        Iterator<?> rightValues = sides[1].iterator();
        if (rightValues.hasNext()) {
          key = group._1();
          lefts = leftValues;
          rightSide = sides[1];
          rights = rightValues;
          return true;
        }
      }
    }
    return false;
  }
}
