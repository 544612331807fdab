package dev.spindle.hdfs.checkpoint;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.page.DamagedDataException;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageReader;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a checkpoint. Settings that skip missing or damaged input do not apply. */
final class CheckpointSource<T> implements Source<CheckpointSource.Part, T> {
  private final SharedConfiguration shared;
  private final String folder;

  record Part(String path, List<String> hosts) implements Serializable {}

  CheckpointSource(SharedConfiguration shared, String folder) {
    this.shared = shared;
    this.folder = folder;
  }

  @Override
  public List<Part> listSplits() throws IOException {
    Path path = FileSystems.qualify(folder, shared.readOnly());
    FileSystem fs = FileSystems.get(path, shared.readOnly());
    List<String> names = Manifest.read(fs, path);
    Map<String, FileStatus> files = new HashMap<>();
    FileSystems.list(fs, path).forEach(file -> files.put(file.getPath().getName(), file));
    List<Part> parts = new ArrayList<>();
    for (String name : names) {
      FileStatus file = files.get(name);
      if (file == null) {
        throw new SpindleException(
            "The checkpoint " + path + " has lost its file " + name + ". Compute it again.");
      }
      parts.add(new Part(file.getPath().toString(), FileSystems.hostsAt(file, 0)));
    }
    return parts;
  }

  @Override
  public List<String> preferredHosts(Part part) {
    return part.hosts();
  }

  @Override
  public Reader<Part, T> reader() {
    SharedConfiguration forTasks = shared;
    return (part, task) ->
        new Records<>(
            part.path(), FileSystems.open(new Path(part.path()), forTasks.readOnly()), task);
  }

  private static final class Records<T> extends Cursor<T> {
    private final String path;
    private final InputStream file;
    private final RunningTask task;
    private final Decoder decoder;
    private final PageReader pages;
    private final ByteInput in = new ByteInput();
    private @Nullable Page page;
    private int leftInPage;
    private boolean ended;

    Records(String path, InputStream file, RunningTask task) {
      this.path = path;
      this.file = file;
      this.task = task;
      task.listeners().closeAtEnd(file);
      decoder = task.codecs().newDecoder();
      pages = new PageReader(file, decoder);
    }

    @Override
    public @Nullable Object next() throws IOException {
      while (leftInPage == 0) {
        if (ended) {
          return END;
        }
        nextPage();
      }
      leftInPage--;
      return decoder.read(in);
    }

    private void nextPage() throws IOException {
      task.checkNotAborted();
      long bytesBefore = pages.bytesRead();
      try {
        page = pages.next(page);
      } catch (DamagedDataException e) {
        throw new SpindleException(
            "The checkpoint file " + path + " is damaged: " + e.getMessage() + ".", e);
      }
      if (page == null) {
        ended = true;
        file.close();
        return;
      }
      in.moveTo(page.bytes(), 0);
      leftInPage = page.count();
      task.metrics().add(Metric.INPUT_RECORDS, page.count());
      task.metrics().add(Metric.INPUT_BYTES, pages.bytesRead() - bytesBefore);
    }
  }
}
