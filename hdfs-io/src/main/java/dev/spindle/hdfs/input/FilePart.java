package dev.spindle.hdfs.input;

import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** A range of a file's bytes. */
public record FilePart(String path, long start, long length, long fileLength, List<String> hosts)
    implements Serializable {
  static final String MIN_SIZE_KEY = "mapreduce.input.fileinputformat.split.minsize";

  /** The last part may be this much larger, rather than leave a small one. */
  private static final double SLOP = 1.1;

  /** Cuts a file as FileInputFormat does. */
  static List<FilePart> cut(FileStatus file, long partBytes) throws IOException {
    List<FilePart> parts = new ArrayList<>();
    long start = 0;
    while ((double) (file.getLen() - start) / partBytes > SLOP) {
      parts.add(of(file, start, partBytes));
      start += partBytes;
    }
    parts.add(of(file, start, file.getLen() - start));
    return parts;
  }

  /** Returns the size of parts as FileInputFormat chooses it. */
  static long partBytes(FileStatus file, long most, Configuration conf) {
    return Math.max(
        Math.max(1, conf.getLong(MIN_SIZE_KEY, 1)), Math.min(most, file.getBlockSize()));
  }

  public static FilePart of(FileStatus file, long start, long length) throws IOException {
    return new FilePart(
        file.getPath().toString(),
        start,
        length,
        file.getLen(),
        FileSystems.hostsAt(file, start + length / 2));
  }

  public long end() {
    return start + length;
  }
}
