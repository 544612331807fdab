package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Expands the stars of a select list. That comes first, since subqueries add columns. */
final class Stars {
  private static final Node BARE = new Node.Star(List.of());

  private Stars() {}

  static List<Node> expand(Node item, Relation from) {
    List<Node> all = Nodes.positions(0, from.width());
    if (item instanceof Node.Star star) {
      return star.equals(BARE) ? all : qualified(star, from);
    } else if (Markers.is(Markers.EXCEPT, item)) {
      return except(item.children(), from);
    }
    return List.of(Nodes.replace(item, part -> part.equals(BARE) ? new Node.Several(all) : null));
  }

  private static List<Node> qualified(Node.Star star, Relation from) {
    List<String> names = Projections.select(from, List.of(star)).names();
    List<Node> own =
        IntStream.range(0, from.width())
            .filter(index -> from.attributes().get(index).isQualifiedBy(star.target()))
            .<Node>mapToObj(Node.Position::new)
            .toList();
    return own.size() == names.size()
        ? own
        : names.stream()
            .<Node>map(name -> new Node.Name(Nodes.concat(star.target(), List.of(name))))
            .toList();
  }

  private static List<Node> except(List<Node> starAndNames, Relation from) {
    Node.Star star = (Node.Star) starAndNames.get(0);
    List<Node> columns = expand(star, from);
    Relation selected = Projections.select(from, columns);
    Set<Integer> omitted = new HashSet<>();
    for (Node name : starAndNames.subList(1, starAndNames.size())) {
      if (!(selected.resolve(name, "EXCEPT") instanceof ColumnRef column)) {
        throw Expressions.unsupported("* EXCEPT of a nested field such as " + NodeText.of(name));
      }
      omitted.add(column.index());
    }
    return IntStream.range(0, columns.size())
        .filter(index -> !omitted.contains(index))
        .mapToObj(columns::get)
        .toList();
  }
}
