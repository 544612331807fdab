package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Sandbox.Shared.class)
class SqlShellIT {
  private final Sandbox sandbox;

  SqlShellIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void aScriptPrintsOnlyRowsAndStopsAtItsFirstError(@TempDir Path folder) throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("a script.sql"),
            """
            create temp view t as select id from range(0, ${last}, 1, 4);
            select id, 'é;\\t', null from t order by id desc;
            select (1 2);
            select 'not reached';
            """);

    Run run =
        Run.of(Run.SPINDLE, "sql", "-e", "set last = 2", "-f", script.toString()).exitsWith(1);

    assertThat(run.stdout()).isEqualTo("1\té;\\t\tNULL\n0\té;\\t\tNULL\n");
    assertThat(run.stderr()).contains("Error: Syntax error", "line 3").doesNotContain("\tat ");
  }

  @Test
  void joinsAndGroupsFilesOnYarn() throws Exception {
    sandbox.write("/sql/sales/1", List.of("1,10", "2,5"));
    sandbox.write("/sql/sales/2", List.of("1,7", "3,1"));
    String statements =
        """
        set spark.sql.autoBroadcastJoinThreshold = -1;
        create temp view sales (shop int, amount int) using csv options (path '/sql/sales');
        select shop, sum(amount) from sales where shop in (select id from range(3)) group by shop order by shop
        """;

    Run run =
        sandbox
            .run(
                Run.SPINDLE,
                "sql",
                "--master",
                "yarn",
                "--executor-memory",
                "512m",
                "-e",
                statements)
            .exitsWith(0);

    assertThat(run.stdout()).isEqualTo("1\t17\n2\t5\n");
    assertThat(run.stderr()).contains("Submitted application");
  }
}
