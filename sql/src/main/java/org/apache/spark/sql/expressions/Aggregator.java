package org.apache.spark.sql.expressions;

import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.encoder.UserAggregator;
import dev.spindle.sql.syntax.Node;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.TypedColumn;

/**
 * An aggregate function of the user's, which folds values of {@code I} into buffers of {@code B}.
 */
public abstract class Aggregator<I, B, O> implements Serializable {
  private static final long serialVersionUID = 1;

  public Aggregator() {}

  public abstract B zero();

  public abstract B reduce(B buffer, I value);

  public abstract B merge(B first, B second);

  public abstract O finish(B buffer);

  public abstract Encoder<B> bufferEncoder();

  public abstract Encoder<O> outputEncoder();

  public String name() {
    return getClass().getSimpleName();
  }

  /** Aggregates the objects of the Dataset that it is given to. */
  public TypedColumn<I, O> toColumn() {
    return Unchecked.cast(
        new Column(
                new Node.CustomAggregate(
                    name(), List.of(), null, new UserAggregator<>(this, null, false)))
            .as(outputEncoder()));
  }
}
