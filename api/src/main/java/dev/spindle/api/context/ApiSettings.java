package dev.spindle.api.context;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.util.List;

/** Settings that a context acts on as it opens. */
public final class ApiSettings {
  public static final Setting<List<String>> FILES =
      new Setting<>(
          "spark.files",
          SettingType.LIST,
          "",
          "Files that a context adds as it opens, as addFile does.");

  private ApiSettings() {}
}
