package dev.spindle.ui.http;

import java.io.IOException;

/** Answers calls, on many threads at once. */
@FunctionalInterface
public interface Site {
  /** Throws a {@link Refusal} for what the caller may not have. */
  Reply answer(Call call) throws IOException;
}
