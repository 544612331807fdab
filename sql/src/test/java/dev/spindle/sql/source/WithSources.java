package dev.spindle.sql.source;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives a class of tests one driver, and each test a folder and the default settings. */
public abstract class WithSources {
  protected static Sources sources;
  @TempDir protected Path folder;

  @BeforeAll
  static void start() {
    sources = new Sources();
  }

  @AfterEach
  void resetSettings() {
    sources.reset();
  }

  @AfterAll
  static void stop() {
    sources.close();
  }

  protected Path file(String name, String text) throws IOException {
    return Sources.file(folder.resolve(name), text);
  }
}
