package dev.spindle.sql.parser;

import dev.spindle.sql.type.AnalysisFailure;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.jspecify.annotations.Nullable;

/**
 * The text that Calcite is given, and what its parts stand for. It has only keywords, operators,
 * numbered names and {@code ?}, so none of the user's own text is ever read twice.
 */
final class Parsed {
  private static final SqlParser.Config GRAMMAR =
      SqlParser.config()
          .withParserFactory(SqlBabelParserImpl.FACTORY)
          .withQuoting(Quoting.BACK_TICK)
          .withConformance(SqlConformanceEnum.BABEL);

  private final ZoneId zone;
  private final StringBuilder text = new StringBuilder();
  private final TreeMap<Integer, Token> origins = new TreeMap<>();
  private final List<String> names = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  Parsed(ZoneId zone) {
    this.zone = zone;
  }

  /** The session's. */
  ZoneId zone() {
    return zone;
  }

  /** What is added from now on comes from this token. */
  void from(Token token) {
    origins.put(text.length(), token);
  }

  void add(String respelt) {
    text.append(respelt).append(' ');
  }

  void add(Slot slot) {
    slots.add(slot);
    add("?");
  }

  void addName(String name) {
    add("`" + names.size() + "`");
    names.add(name);
  }

  SqlNode tree(Tokens tokens) {
    try {
      return SqlParser.create(text.toString(), GRAMMAR).parseQuery();
    } catch (SqlParseException e) {
      if (e.getPos() == null) {
        throw new AnalysisFailure("The statement is malformed or nested too deeply.");
      }
      boolean atEnd = String.valueOf(e.getMessage()).contains("Encountered \"<EOF>\"");
      Map.Entry<Integer, Token> origin = origins.floorEntry(e.getPos().getColumnNum() - 1);
      throw tokens.unexpected(atEnd || origin == null ? tokens.peek() : origin.getValue());
    }
  }

  /** A star is the empty name, and is left out. */
  List<String> names(SqlNode identifier) {
    return ((SqlIdentifier) identifier)
        .names.stream()
            .filter(part -> !part.isEmpty())
            .map(part -> names.get(Integer.parseInt(part)))
            .toList();
  }

  /** The tables that a SELECT's hints name. */
  List<String> hinted(SqlSelect select) {
    return Objects.requireNonNullElse(select.getHints(), SqlNodeList.EMPTY).stream()
        .map(hint -> name(((SqlCall) hint).operand(0)))
        .toList();
  }

  String name(SqlNode identifier) {
    return String.join(".", names(identifier));
  }

  /** Null unless the node is a {@code ?}. */
  @Nullable Slot slot(@Nullable SqlNode node) {
    return node instanceof SqlDynamicParam marker ? slots.get(marker.getIndex()) : null;
  }
}
