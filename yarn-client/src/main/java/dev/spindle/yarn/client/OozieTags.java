package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.YarnSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Oozie finds the applications of an action by a tag, to kill them with it or before a retry. */
final class OozieTags {
  private static final String ACTION_VARIABLE = "OOZIE_ACTION_CONF_XML";
  private static final String CHILD_TAG_KEY = "oozie.child.mapreduce.job.tags";

  private OozieTags() {}

  /** Returns the tags that the settings give, and within an Oozie action that action's. */
  static Set<String> with(Settings settings, Map<String, String> environment) {
    Set<String> tags = new LinkedHashSet<>(settings.get(YarnSettings.TAGS));
    String file = environment.getOrDefault(ACTION_VARIABLE, "");
    if (!file.isEmpty()) {
      try (InputStream xml = Files.newInputStream(Path.of(file))) {
        Configuration action = new Configuration(false);
        action.addResource(xml);
        tags.addAll(action.getTrimmedStringCollection(CHILD_TAG_KEY));
      } catch (IOException | RuntimeException e) {
        throw new SpindleException(
            "%s names %s, which cannot be read as an Oozie action's configuration (%s). Outside Oozie, unset it."
                .formatted(ACTION_VARIABLE, file, e),
            e);
      }
    }
    return tags;
  }
}
