package dev.spindle.ui.access;

import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.ui.http.Refusal;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.security.Groups;

/** The users, and the groups of users, who may look at something. In either, * is everybody. */
public record Viewers(List<String> users, List<String> groups) {
  private static final String EVERYBODY = "*";

  /** The application's own user, and those whom its settings name. */
  public static Viewers of(String owner, Settings application) {
    return new Viewers(List.of(owner), List.of())
        .and(application.get(WebSettings.VIEW_USERS), application.get(WebSettings.VIEW_GROUPS))
        .and(application.get(WebSettings.ADMIN_USERS), application.get(WebSettings.ADMIN_GROUPS));
  }

  public Viewers and(List<String> moreUsers, List<String> moreGroups) {
    return new Viewers(
        Stream.concat(users.stream(), moreUsers.stream()).toList(),
        Stream.concat(groups.stream(), moreGroups.stream()).toList());
  }

  /** A caller without a name is among everybody, and in no narrower list. */
  public boolean include(Optional<String> user, Groups directory) {
    return users.contains(EVERYBODY)
        || groups.contains(EVERYBODY)
        || user.filter(name -> !name.isEmpty())
            .filter(name -> users.contains(name) || isInAGroup(name, directory))
            .isPresent();
  }

  public static Refusal refusal(Optional<String> user) {
    return Refusal.forbidden(
        user.map(
                name ->
                    "The user "
                        + name
                        + " may not see this application. Its owner can add users to spark.ui.view.acls.")
            .orElse(
                "This application has view ACLs, and no proxy has said who you are. See docs/web-ui.md."));
  }

  private boolean isInAGroup(String user, Groups directory) {
    try {
      return !groups.isEmpty() && !Collections.disjoint(groups, directory.getGroupsSet(user));
    } catch (IOException e) {
      return false; // This is also how Hadoop says that a user has no groups.
    }
  }
}
