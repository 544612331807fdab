package dev.spindle.sql.parser;

import dev.spindle.core.storage.StorageLevel;
import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BatchBuilder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/**
 * Runs one statement. Calcite's grammar has none but queries, so the few words before a query are
 * read here.
 */
final class Statement {
  /** The keywords that queries do not have. */
  static final List<String> WORDS =
      List.of(
          "CREATE REPLACE GLOBAL TEMPORARY VIEW OPTIONS DROP SHOW TABLES VIEWS DESCRIBE EXPLAIN EXTENDED SET CACHE UNCACHE TABLE"
              .split(" ", -1));

  private static final List<String> CHANGES =
      List.of("CREATE", "DROP", "CACHE", "UNCACHE", "CLEAR");
  private static final List<String> UNSUPPORTED =
      List.of(
          "INSERT",
          "UPDATE",
          "DELETE",
          "MERGE",
          "ALTER",
          "TRUNCATE",
          "USE",
          "REFRESH",
          "ANALYZE",
          "LOAD",
          "ADD",
          "LIST",
          "RESET",
          "DECLARE",
          "EXECUTE",
          "BEGIN",
          "CALL",
          "COMMENT",
          "MSCK",
          "REPAIR",
          "FROM",
          "TABLE");

  private final Tokens tokens;
  private final Parameters parameters;
  private final Catalog catalog;

  Statement(Tokens tokens, Parameters parameters, Catalog catalog) {
    this.tokens = tokens;
    this.parameters = parameters;
    this.catalog = catalog;
  }

  static Sql.Output output(Tokens tokens) {
    if (tokens.sees("EXPLAIN")) {
      return Sql.Output.TEXT;
    }
    boolean changes =
        CHANGES.stream().anyMatch(tokens::sees)
            || (tokens.sees("SET") && tokens.rest().contains("="));
    return changes ? Sql.Output.NOTHING : Sql.Output.ROWS;
  }

  Relation run() {
    Token first = tokens.peek();
    if (tokens.skip("EXPLAIN")) {
      boolean extended = tokens.skip("EXTENDED");
      tokens.skip("FORMATTED");
      return texts(
          List.of("plan"), List.of(List.of(catalog.engine().explain(query().plan(), extended))));
    } else if (CHANGES.stream().anyMatch(first::is)) {
      change(first);
      return texts(List.of(), List.of());
    } else if (tokens.skip("SHOW TABLES") || tokens.skip("SHOW VIEWS")) {
      tokens.expectEnd();
      return texts(List.of("tableName"), catalog.viewNames().stream().map(List::of).toList());
    } else if (tokens.skip("DESCRIBE") || tokens.skip("DESC")) {
      return describe();
    } else if (tokens.skip("SET")) {
      return set(first);
    } else if (first.is("SHOW")) {
      throw unsupported(first);
    }
    return query();
  }

  private void change(Token first) {
    if (tokens.skip("CREATE")) {
      createView(first);
    } else if (tokens.skip("DROP VIEW")) {
      dropView();
    } else if (tokens.skip("CACHE")) {
      cache();
    } else if (tokens.skip("UNCACHE TABLE")) {
      uncache();
    } else if (tokens.skip("CLEAR CACHE")) {
      tokens.expectEnd();
      catalog.engine().clearCache();
    } else {
      throw unsupported(first);
    }
  }

  private SyntaxError unsupported(Token first) {
    return tokens.unsupported(
        (first.text() + " " + tokens.peek(1).text()).toUpperCase(Locale.ROOT), first);
  }

  private Relation query() {
    return definition().plan(catalog::viewOrFiles);
  }

  private QueryView.Definition definition() {
    Token first = tokens.peek();
    if (UNSUPPORTED.stream().anyMatch(first::is)) {
      throw tokens.unsupported(
          "A statement that begins with " + first.text().toUpperCase(Locale.ROOT), first);
    } else if (Keywords.QUERY_STARTS.stream().noneMatch(first::is)) {
      throw tokens.unexpected(first);
    }
    Parsed parsed = new Dialect(tokens, parameters, catalog.zone()).respell("");
    SqlNode tree = parsed.tree(tokens);
    return views -> new Queries(catalog, views, parsed).query(tree);
  }

  private void createView(Token first) {
    boolean replace = tokens.skip("OR REPLACE");
    boolean global = tokens.skip("GLOBAL");
    if (!tokens.skip("TEMPORARY VIEW") && !tokens.skip("TEMP VIEW")) {
      throw tokens.error(
          "Only CREATE TEMPORARY VIEW is supported, since there is no metastore", first);
    }
    String name = String.join(".", tokens.name());
    String columns = tokens.skip("(") ? tokens.textInParentheses() : null;
    tokens.skip(")");
    if (tokens.skip("USING")) {
      Relation rows =
          catalog.read(
              String.join(".", tokens.name()),
              List.of(),
              columns == null ? null : Schemas.parseFields(columns),
              options());
      catalog.createView(name, () -> rows, global, replace);
      return;
    }
    tokens.expect("AS");
    QueryView.Definition query = definition();
    View view =
        new QueryView(
            name,
            catalog,
            columns == null
                ? query
                : views -> Projections.rename(query.plan(views), names(columns)));
    if (replace
        && catalog
            .findView(global ? List.of(Catalog.GLOBAL, name) : List.of(name))
            .filter(view.sources()::contains)
            .isPresent()) {
      throw new AnalysisFailure(
          "The view `" + name + "` would read itself. Give the new one another name.");
    }
    catalog.createView(name, view, global, replace);
  }

  private static List<String> names(String list) {
    Tokens words = new Tokens(list);
    List<String> names = words.names();
    words.expectEnd();
    return names;
  }

  private void cache() {
    boolean lazy = tokens.skip("LAZY");
    tokens.expect("TABLE");
    List<String> name = tokens.name();
    if (tokens.sees("OPTIONS")) {
      throw tokens.unsupported("CACHE TABLE with OPTIONS", tokens.peek());
    } else if (tokens.skip("AS") || !tokens.ended()) {
      String view = String.join(".", name);
      catalog.createView(view, new QueryView(view, catalog, definition()), false, false);
    }
    Relation rows = catalog.table(name);
    catalog.engine().cache(rows.plan(), StorageLevel.MEMORY_AND_DISK);
    if (!lazy) {
      Node count = Node.call("count", Node.literal(1));
      var unused =
          catalog
              .engine()
              .collect(Aggregations.aggregate(rows, List.of(), null, List.of(count)).plan());
    }
  }

  private void uncache() {
    boolean ifExists = tokens.skip("IF EXISTS");
    List<String> name = tokens.name();
    tokens.expectEnd();
    if (!ifExists || catalog.findView(name).isPresent()) {
      catalog.engine().uncache(catalog.table(name).plan());
    }
  }

  private Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    if (tokens.skip("OPTIONS (")) {
      do {
        String key = tokens.peek().isName() ? String.join(".", tokens.name()) : optionText();
        tokens.skip("=");
        options.put(key, optionText());
      } while (tokens.skip(","));
      tokens.expect(")");
    }
    tokens.expectEnd();
    return options;
  }

  private String optionText() {
    Token token = tokens.take();
    if (token.category() != Token.Category.STRING
        && token.category() != Token.Category.NUMBER
        && !token.is("TRUE")
        && !token.is("FALSE")) {
      throw tokens.error("Expected a string, a number, true or false", token);
    }
    return token.text();
  }

  private void dropView() {
    boolean ifExists = tokens.skip("IF EXISTS");
    List<String> name = tokens.name();
    tokens.expectEnd();
    boolean global = name.size() == 2 && name.get(0).equalsIgnoreCase(Catalog.GLOBAL);
    if (!catalog.dropView(global ? name.get(1) : String.join(".", name), global) && !ifExists) {
      throw new AnalysisFailure("There is no view `" + String.join(".", name) + "`.");
    }
  }

  private Relation describe() {
    Relation rows;
    if (tokens.skip("QUERY") || Keywords.QUERY_STARTS.stream().anyMatch(tokens::sees)) {
      rows = query();
    } else {
      tokens.skip("TABLE");
      rows = catalog.viewOrFiles(tokens.name());
      tokens.expectEnd();
    }
    return texts(
        List.of("col_name", "data_type"),
        rows.fields().stream()
            .map(field -> List.of(field.name(), field.type().toString()))
            .toList());
  }

  private Relation set(Token first) {
    if (tokens.ended()
        || tokens.sees("TIME ZONE")
        || tokens.sees("VAR")
        || tokens.sees("VARIABLE")) {
      throw tokens.unsupported("Any SET but SET key and SET key = value", first);
    }
    String[] parts = tokens.rest().split("=", 2);
    String key = parts[0].strip();
    if (parts.length == 2) {
      catalog.set(key, parts[1].strip());
    }
    return texts(
        List.of("key", "value"), List.of(List.of(key, catalog.setting(key).orElse("<undefined>"))));
  }

  private Relation texts(List<String> columns, List<List<String>> rows) {
    List<Field> fields = columns.stream().map(name -> new Field(name, Type.STRING, false)).toList();
    BatchBuilder batch = new BatchBuilder(Field.types(fields), rows.size());
    rows.forEach(
        row ->
            batch.addRow(
                row.stream().map(text -> text.getBytes(StandardCharsets.UTF_8)).toArray()));
    return Relation.scan(catalog, new LocalTable(fields, batch.build()));
  }
}
