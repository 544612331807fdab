package dev.spindle.executor.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Hands what another thread saw to the test. */
public final class Mailbox<T> {
  private final BlockingQueue<T> items = new LinkedBlockingQueue<>();

  public void put(T item) {
    items.add(item);
  }

  public T take() throws InterruptedException {
    T item = items.poll(2, TimeUnit.MINUTES);
    assertThat(item).as("something in the mailbox").isNotNull();
    return item;
  }

  public List<T> unread() {
    return List.copyOf(items);
  }
}
