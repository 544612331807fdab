package dev.spindle.sql.source;

import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.AnalysisFailure;
import java.io.IOException;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/**
 * A format that {@code format(name)} and {@code USING name} choose. Implementations are listed in
 * {@code META-INF/services}, and have a public constructor that does no work.
 */
public interface DataSource {
  /** In lower case. */
  String name();

  /** Finds the columns, which may run a job. */
  Table read(ReadRequest request) throws IOException;

  void write(WriteRequest request) throws Exception;

  static DataSource named(String name, ClassLoader loader) {
    // Older programs name the built-in formats by a package.
    String bare =
        name.replaceFirst("^(com\\.databricks\\.spark|org\\.apache\\.spark\\.sql)\\.", "");
    Set<String> known = new TreeSet<>();
    for (DataSource source : ServiceLoader.load(DataSource.class, loader)) {
      if (source.name().equalsIgnoreCase(bare) || source.getClass().getName().equals(name)) {
        return source;
      }
      known.add(source.name());
    }
    throw new AnalysisFailure(
        "There is no data source `%s`. The sources are %s."
            .formatted(name, String.join(", ", known)));
  }
}
