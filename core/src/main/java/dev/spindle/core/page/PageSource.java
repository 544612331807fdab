package dev.spindle.core.page;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A sequence of pages. */
public interface PageSource {
  /**
   * Returns the next page, or null at the end.
   *
   * @param recycled a page that the caller is done with, whose array may be used again
   */
  @Nullable Page next(@Nullable Page recycled) throws IOException;
}
