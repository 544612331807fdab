package dev.spindle.api.context;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.scheduler.JobRequest;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The group, description and tags that a thread's jobs carry among their local properties. */
public final class JobLabels {
  private JobLabels() {}

  /** Tags are kept between commas. */
  public static Set<String> tags(Map<String, String> properties) {
    return Arrays.stream(properties.getOrDefault(JobRequest.TAGS, "").split(","))
        .filter(tag -> !tag.isEmpty())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public static void setTag(Map<String, String> properties, String tag, boolean present) {
    checkTag(tag);
    Set<String> tags = tags(properties);
    if (present) {
      tags.add(tag);
    } else {
      tags.remove(tag);
    }
    set(properties, JobRequest.TAGS, tags.isEmpty() ? null : String.join(",", tags));
  }

  /** A null value removes the property. */
  public static void set(Map<String, String> properties, String key, @Nullable String value) {
    if (value == null) {
      properties.remove(key);
    } else {
      properties.put(requireNonNull(key), value);
    }
  }

  public static void checkTag(@Nullable String tag) {
    if (tag == null || tag.isEmpty() || tag.contains(",")) {
      throw new IllegalArgumentException(
          "A job tag must have some text and no comma, but is '" + tag + "'.");
    }
  }
}
