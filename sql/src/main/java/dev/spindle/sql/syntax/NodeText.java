package dev.spindle.sql.syntax;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes unresolved expressions for people to read. */
public final class NodeText {
  private NodeText() {}

  public static String of(Node node) {
    if (node instanceof Node.Name name) {
      return name.parts().stream()
          .map(part -> part.contains(".") ? Identifiers.quote(part) : part)
          .collect(Collectors.joining("."));
    } else if (node instanceof Node.Pinned pinned) {
      return pinned.name();
    } else if (node instanceof Node.Star star) {
      return star.target().stream().map(part -> part + ".").collect(Collectors.joining()) + "*";
    } else if (node instanceof Node.Constant constant) {
      return constant.value().toString();
    } else if (node instanceof Node.Invocation call) {
      return call.name() + (call.distinct() ? "(DISTINCT " : "(") + of(call.arguments()) + ")";
    } else if (node instanceof Node.Custom call) {
      return call.name() + "(" + of(call.arguments()) + ")";
    } else if (node instanceof Node.CustomAggregate call) {
      return call.name() + "(" + of(call.arguments()) + ")";
    } else if (node instanceof Node.Alias alias) {
      return of(alias.child()) + " AS " + String.join(", ", alias.names());
    } else if (node instanceof Node.Cast cast) {
      return (cast.lenient() ? "TRY_CAST(" : "CAST(")
          + of(cast.child())
          + " AS "
          + cast.type().toString().toUpperCase(Locale.ROOT)
          + ")";
    } else if (node instanceof Node.Extract extract) {
      return of(extract.child()) + "[" + of(extract.key()) + "]";
    } else if (node instanceof Node.Order order) {
      return of(order.child()) + direction(order);
    } else if (node instanceof Node.Over over) {
      return of(over.function()) + " OVER (...)";
    } else if (node instanceof Node.Text text) {
      return text.sql();
    }
    return node.getClass().getSimpleName().toLowerCase(Locale.ROOT)
        + "("
        + of(node.children())
        + ")";
  }

  public static String direction(Node.Order order) {
    return (order.ascending() ? " ASC" : " DESC")
        + (order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
  }

  private static String of(List<Node> nodes) {
    return nodes.stream().map(NodeText::of).collect(Collectors.joining(", "));
  }
}
