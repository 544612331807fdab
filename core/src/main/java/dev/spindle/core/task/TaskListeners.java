package dev.spindle.core.task;

import dev.spindle.core.common.Unchecked;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What runs when a task ends, newest first. Thread-safe. */
public final class TaskListeners {
  private final Deque<Consumer<Throwable>> onFailure = new ArrayDeque<>();
  private final Map<Object, AutoCloseable> onCompletion = new LinkedHashMap<>();
  private @Nullable Throwable failure;
  private boolean completed;

  /**
   * Closes the resource when the task ends in any way, or at once if it has ended.
   *
   * @return lets go of a resource that was closed early. A task may open any number one after
   *     another, as in a coalesce or a cartesian product.
   */
  public Runnable closeAtEnd(AutoCloseable resource) {
    synchronized (this) {
      if (!completed) {
        Object entry = new Object();
        onCompletion.put(entry, resource);
        return () -> forget(entry);
      }
    }
    try {
      resource.close();
      return () -> {};
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Calls the listener, before anything is closed, if the task fails. */
  public void onFailure(Consumer<Throwable> listener) {
    Throwable known;
    synchronized (this) {
      known = failure;
      if (known == null) {
        onFailure.push(listener);
        return;
      }
    }
    listener.accept(known);
  }

  public synchronized boolean isCompleted() {
    return completed;
  }

  public synchronized boolean isFailed() {
    return failure != null;
  }

  /**
   * Runs every listener, even if some throw, and returns the task's failure or else the first of
   * theirs.
   */
  public @Nullable Throwable finish(@Nullable Throwable taskFailure) {
    Throwable first = taskFailure;
    if (first != null) {
      notifyOfFailure(first);
    }
    for (AutoCloseable resource : complete()) {
      try {
        resource.close();
      } catch (Throwable e) {
        if (first == null) {
          first = e;
          notifyOfFailure(e);
        } else {
          suppress(first, e);
        }
      }
    }
    return first;
  }

  private synchronized void forget(Object entry) {
    onCompletion.remove(entry);
  }

  private synchronized List<AutoCloseable> complete() {
    completed = true;
    List<AutoCloseable> resources = new ArrayList<>(onCompletion.values());
    Collections.reverse(resources);
    onCompletion.clear();
    return resources;
  }

  private void notifyOfFailure(Throwable cause) {
    List<Consumer<Throwable>> toNotify;
    synchronized (this) {
      failure = cause;
      toNotify = List.copyOf(onFailure);
    }
    for (Consumer<Throwable> listener : toNotify) {
      try {
        listener.accept(cause);
      } catch (Throwable e) {
        suppress(cause, e);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
  private static void suppress(Throwable first, Throwable later) {
    if (first != later) {
      first.addSuppressed(later);
    }
  }
}
