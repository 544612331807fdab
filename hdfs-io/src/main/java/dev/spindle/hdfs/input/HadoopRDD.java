package dev.spindle.hdfs.input;

import dev.spindle.core.lineage.Lineage;
import dev.spindle.core.lineage.SourceRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The records of any InputFormat, of either API. Each record has its own key and value objects. */
public final class HadoopRDD<K, V> extends SourceRDD<HadoopSplit, Tuple2<K, V>> {
  /** Without {@code paths}, the configuration says what to read. */
  HadoopRDD(Lineage lineage, Input input, InputApi api, @Nullable String paths) {
    super(lineage, new FormatSource<>(input, api, paths));
    setName(paths);
  }
}
