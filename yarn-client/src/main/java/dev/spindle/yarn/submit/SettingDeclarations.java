package dev.spindle.yarn.submit;

import dev.spindle.core.settings.Setting;
import dev.spindle.yarn.client.Installation;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** Finds the settings that {@code ...Settings} classes declare. */
public final class SettingDeclarations {
  private static final Pattern SETTINGS_CLASS = Pattern.compile("(dev/spindle/.*Settings)\\.class");

  private SettingDeclarations() {}

  /** Returns the classes of that name in Spindle's own jars, uninitialized. */
  public static List<Class<?>> owners(Installation installation) {
    List<Class<?>> classes = new ArrayList<>();
    try {
      for (Path jar : installation.jars()) {
        if (jar.getFileName().toString().startsWith("spindle")) {
          for (String name : settingsClassesIn(jar)) {
            classes.add(Class.forName(name, false, SettingDeclarations.class.getClassLoader()));
          }
        }
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(
          "The installation in " + installation.home() + " is damaged.", e);
    }
    classes.sort(Comparator.comparing(Class::getSimpleName));
    return classes;
  }

  private static List<String> settingsClassesIn(Path jar) throws IOException {
    try (ZipFile file = new ZipFile(jar.toFile())) {
      return file.stream()
          .map(entry -> SETTINGS_CLASS.matcher(entry.getName()))
          .filter(Matcher::matches)
          .map(name -> name.group(1).replace('/', '.'))
          .toList();
    }
  }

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
