package dev.spindle.sql.frames;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.QueryStatus;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.StatusStore;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the web UI and the advice learn of real queries. */
class QueryEventsTest {
  private final SparkSession spark = Cases.session();
  private final StatusStore status = spark.sparkContext().driver().status();

  @AfterEach
  void stop() {
    spark.stop();
  }

  @Test
  void queryHasItsJobsAndItsRows() {
    spark.range(1000).selectExpr("id % 7").distinct().collectAsList();

    QueryStatus query = status.queries().get(0);
    assertThat(query.state()).isEqualTo(State.SUCCEEDED);
    assertThat(query.jobIds()).hasSameSizeAs(status.jobs()).isNotEmpty();
    assertThat(query.rowsByNode()).containsEntry(query.plan().id(), 7L).containsValue(1000L);
  }

  @Test
  void rddsOfAPlanAreToldFromThoseOfTheUserWhoseNamesLosePasswords() {
    spark.range(10).javaRDD().map(id -> id + 1).setName("ftp://ann:secret@host/x").count();

    List<StageStatus> stages = status.stages();
    List<Event.RddInfo> rdds = stages.get(stages.size() - 1).rdds();
    assertThat(rdds.get(0).ofQuery()).isTrue();
    assertThat(rdds)
        .extracting(Event.RddInfo::operation, Event.RddInfo::name, Event.RddInfo::ofQuery)
        .endsWith(tuple("map", "ftp://ann:*********@host/x", false));
  }
}
