package dev.spindle.ui.rest;

import dev.spindle.core.event.status.StatusStore;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;

/** The applications that one caller may see. */
public interface Catalog {
  /** Each application's attempts, oldest first; the newest application comes first. */
  List<List<Attempt>> applications() throws IOException;

  /** Oldest first. Refuses an application that is unknown or is not the caller's to see. */
  List<Attempt> attempts(String applicationId) throws IOException;

  /** Attempts count from 1. Without one, the latest is meant. */
  StatusStore open(String applicationId, OptionalInt attempt) throws IOException;
}
