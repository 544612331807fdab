package dev.spindle.bench.suite;

import dev.spindle.bench.frames.EtlJobs;
import dev.spindle.bench.frames.EveryFunction;
import dev.spindle.bench.frames.TpchJobs;
import dev.spindle.bench.job.Job;
import dev.spindle.bench.rdd.CoreJobs;
import dev.spindle.bench.rdd.KeyJobs;
import dev.spindle.bench.rdd.StorageJobs;
import java.util.List;
import java.util.stream.Stream;

/** A family of jobs. */
public enum Suite {
  CORE,
  BREADTH,
  ETL,
  FUNCTIONS,
  TPCH;

  public List<Job> jobs() {
    return switch (this) {
      case CORE -> CoreJobs.all();
      case BREADTH -> Stream.concat(KeyJobs.all().stream(), StorageJobs.all().stream()).toList();
      case ETL -> EtlJobs.all();
      case FUNCTIONS -> List.of(EveryFunction.job());
      case TPCH -> TpchJobs.all();
    };
  }

  /** Whether its jobs run one after the other in one application, and else each in its own. */
  public boolean sharesApplication() {
    return this == TPCH;
  }
}
