package dev.spindle.core.page;

import java.io.IOException;

/** Stored or fetched pages are missing, cut short or corrupt. */
public final class DamagedDataException extends IOException {
  public DamagedDataException(String message) {
    super(message);
  }
}
