package dev.spindle.yarn.submit;

import dev.spindle.core.settings.Setting;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds the settings that a {@code ...Settings} class declares. */
public final class SettingDeclarations {
  private SettingDeclarations() {}

  public static List<Setting<?>> in(Class<?> owner) {
    List<Setting<?>> declared = new ArrayList<>();
    for (Field field : owner.getFields()) {
      if (field.getType() == Setting.class && Modifier.isStatic(field.getModifiers())) {
        try {
          declared.add((Setting<?>) field.get(null));
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(owner + " must be public.", e);
        }
      }
    }
    return declared;
  }
}
