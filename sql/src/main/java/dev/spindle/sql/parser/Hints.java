package dev.spindle.sql.parser;

import java.util.List;
import java.util.regex.Pattern;

/** Reads the comments after a SELECT. Any hint but to broadcast is passed over. */
final class Hints {
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\+(.*?)\\*/");
  private static final Pattern BROADCAST =
      Pattern.compile("(?i)\\b(?:broadcast|broadcastjoin|mapjoin)\\s*\\(([^)]*)\\)");
  private static final Pattern COMMA = Pattern.compile(",");

  private Hints() {}

  /** The names of the tables to broadcast. */
  static List<String> broadcast(String comments) {
    return COMMENT
        .matcher(comments.replaceAll("--.*", ""))
        .results()
        .flatMap(comment -> BROADCAST.matcher(comment.group(1)).results())
        .flatMap(hint -> COMMA.splitAsStream(hint.group(1)))
        .map(name -> name.replace("`", "").strip())
        .toList();
  }
}
