package dev.spindle.core.shuffle;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads pages that will be kept, into arrays that belong to a lease. */
final class PageKeeper {
  private final MemoryLease lease;
  private @Nullable Page spare;

  /** The keeper must not be used once the lease has been closed. */
  PageKeeper(MemoryLease lease) {
    this.lease = lease;
  }

  @Nullable Page next(PageSource pages) throws IOException {
    Page offered = spare;
    Page page = pages.next(offered);
    if (page == null) {
      return null;
    }
    boolean isLarge = page.length() > PartitionedFile.MAX_PAGE_BYTES * 3 / 4;
    if (offered == null || page.bytes() != offered.bytes()) {
      // Small inputs never get this far, and so never pay for a large array.
      spare = offered == null && isLarge ? newSpare() : offered;
      return page;
    }
    if (isLarge) {
      spare = newSpare();
      return page;
    }
    byte[] snug = lease.newBytes(page.length());
    System.arraycopy(page.bytes(), 0, snug, 0, page.length());
    return new Page(snug, page.length(), page.count());
  }

  private Page newSpare() {
    return new Page(lease.newBytes(PartitionedFile.MAX_PAGE_BYTES), 0, 0);
  }
}
