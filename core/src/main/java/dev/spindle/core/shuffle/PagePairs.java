package dev.spindle.core.shuffle;

import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import dev.spindle.core.pipeline.Cursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Decodes the pairs of some pages. */
final class PagePairs extends Cursor<Tuple2<Object, Object>> {
  private final PageSource pages;
  private final PairCodec codec;
  private @Nullable Page page = Page.EMPTY;
  private int offset;

  PagePairs(PageSource pages, PairCodec codec) {
    this.pages = pages;
    this.codec = codec;
  }

  @Override
  public Object next() throws IOException {
    while (page != null && offset == page.length()) {
      page = pages.next(page);
      offset = 0;
    }
    if (page == null) {
      return END;
    }
    int record = offset;
    offset = KeyedPage.recordEnd(page.bytes(), record);
    return codec.readPair(page.bytes(), record);
  }
}
