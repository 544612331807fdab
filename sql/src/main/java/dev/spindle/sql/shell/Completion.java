package dev.spindle.sql.shell;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.session.Session;
import dev.spindle.sql.window.WindowFunctions;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers views, the columns of the views that the statement names, functions and keywords. */
final class Completion implements Completer {
  private final Session session;

  Completion(Session session) {
    this.session = session;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    List<String> views = session.viewNames();
    List<String> named =
        views.stream()
            .filter(view -> line.words().stream().anyMatch(view::equalsIgnoreCase))
            .toList();
    // Before its FROM is typed, a select list may be about any view.
    List<String> columns =
        (named.isEmpty() ? views : named)
            .stream()
                .flatMap(view -> session.views().find(List.of(view)).stream())
                .flatMap(view -> view.lastRows().names().stream())
                .toList();
    Set<String> offered = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Stream.of(
            views,
            columns,
            Sql.keywords(),
            Functions.names(),
            AggregateFunctions.names(),
            WindowFunctions.names())
        .flatMap(Collection::stream)
        .filter(offered::add)
        .forEach(word -> candidates.add(new Candidate(word, word, null, null, null, null, false)));
  }
}
