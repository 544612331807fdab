package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Threads;
import dev.spindle.core.common.Unchecked;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Makes calls to a file system from several threads, and returns the results in order. */
public final class Parallel implements AutoCloseable {
  /** Makes each call on the caller's thread. */
  static final Parallel NONE = new Parallel(1);

  private final @Nullable ExecutorService pool;

  public interface Call<A, R> {
    R apply(A argument) throws IOException;
  }

  Parallel(int threads) {
    pool = threads > 1 ? Executors.newFixedThreadPool(threads, Threads.daemons("listing")) : null;
  }

  /** With as many threads as the configuration allows for listing. */
  public Parallel(Configuration conf) {
    this(InputFiles.threads(conf));
  }

  public <A, R> List<R> map(List<A> arguments, Call<A, R> call) throws IOException {
    List<R> results = new ArrayList<>();
    if (pool == null || arguments.size() < 2) {
      for (A argument : arguments) {
        results.add(call.apply(argument));
      }
      return results;
    }
    // From Java 24 on, new threads no longer act as the user who started them.
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    List<Future<R>> pending = new ArrayList<>();
    for (A argument : arguments) {
      PrivilegedExceptionAction<R> action = () -> call.apply(argument);
      pending.add(pool.submit(() -> user.doAs(action)));
    }
    try {
      for (Future<R> result : pending) {
        results.add(result.get());
      }
    } catch (ExecutionException e) {
      throw Unchecked.rethrow(requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while listing the input");
    }
    return results;
  }

  <A, R> List<R> flatMap(List<A> arguments, Call<A, List<R>> call) throws IOException {
    return map(arguments, call).stream().flatMap(List::stream).toList();
  }

  /** Replaces each item that is not {@code kept} with what the call returns for it. */
  <A> List<A> flatMap(List<A> items, Predicate<A> kept, Call<A, List<A>> call) throws IOException {
    Iterator<List<A>> replacements =
        map(items.stream().filter(kept.negate()).toList(), call).iterator();
    List<A> result = new ArrayList<>();
    for (A item : items) {
      result.addAll(kept.test(item) ? List.of(item) : replacements.next());
    }
    return result;
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdownNow();
    }
  }
}
