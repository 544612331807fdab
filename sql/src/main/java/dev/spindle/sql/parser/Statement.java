package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BatchBuilder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Runs one statement. Calcite's grammar has none but queries, so the few words before a query are
 * read here.
 */
final class Statement {
  private static final List<String> QUERY_STARTS = List.of("SELECT", "WITH", "VALUES", "(");

  private static final List<String> UNSUPPORTED =
      List.of(
          "INSERT",
          "UPDATE",
          "DELETE",
          "MERGE",
          "ALTER",
          "TRUNCATE",
          "USE",
          "CACHE",
          "UNCACHE",
          "CLEAR",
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

  Relation run() {
    Token first = tokens.peek();
    if (tokens.skip("EXPLAIN")) {
      boolean extended = tokens.skip("EXTENDED");
      tokens.skip("FORMATTED");
      return texts(
          List.of("plan"), List.of(List.of(catalog.engine().explain(query().plan(), extended))));
    } else if (tokens.skip("CREATE")) {
      createView(first);
      return texts(List.of(), List.of());
    } else if (tokens.skip("DROP VIEW")) {
      dropView();
      return texts(List.of(), List.of());
    } else if (tokens.skip("SHOW TABLES") || tokens.skip("SHOW VIEWS")) {
      tokens.expectEnd();
      return texts(List.of("tableName"), catalog.viewNames().stream().map(List::of).toList());
    } else if (tokens.skip("DESCRIBE") || tokens.skip("DESC")) {
      return describe();
    } else if (tokens.skip("SET")) {
      return set(first);
    } else if (first.is("DROP") || first.is("SHOW")) {
      throw tokens.unsupported(
          (first.text() + " " + tokens.peek(1).text()).toUpperCase(Locale.ROOT), first);
    }
    return query();
  }

  private Relation query() {
    Token first = tokens.peek();
    if (UNSUPPORTED.stream().anyMatch(first::is)) {
      throw tokens.unsupported(
          "A statement that begins with " + first.text().toUpperCase(Locale.ROOT), first);
    } else if (QUERY_STARTS.stream().noneMatch(first::is)) {
      throw tokens.unexpected(first);
    }
    Parsed parsed = new Dialect(tokens, parameters, catalog.zone()).respell("");
    return new Queries(catalog, parsed).query(parsed.tree(tokens));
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
    Relation rows;
    if (tokens.skip("USING")) {
      rows =
          catalog.read(
              String.join(".", tokens.name()),
              List.of(),
              columns == null ? null : Schemas.parseFields(columns),
              options());
    } else {
      tokens.expect("AS");
      rows = columns == null ? query() : Projections.rename(query(), names(new Tokens(columns)));
    }
    catalog.createView(name, rows, global, replace);
  }

  private static List<String> names(Tokens list) {
    List<String> names = new ArrayList<>();
    do {
      names.add(String.join(".", list.name()));
    } while (list.skip(","));
    list.expectEnd();
    return names;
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
    if (tokens.skip("QUERY") || QUERY_STARTS.stream().anyMatch(tokens::sees)) {
      rows = query();
    } else {
      tokens.skip("TABLE");
      rows = catalog.table(tokens.name());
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
