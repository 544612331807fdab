package dev.spindle.hdfs.fs;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Hadoop's local file system, with the same files and checksum files. It starts no {@code chmod} or
 * {@code ls} process for each file, lists in name order, allows colons in names, and leaves a file
 * that fails its checksum where it is.
 */
public final class NioLocalFileSystem extends LocalFileSystem {
  public static final String IMPLEMENTATION_KEY = "fs.file.impl";

  public NioLocalFileSystem() {
    super(new NioRawFileSystem());
  }

  public static boolean isChosenIn(Configuration conf) {
    return NioLocalFileSystem.class.getName().equals(conf.getRaw(IMPLEMENTATION_KEY));
  }

  @Override
  public Path getChecksumFile(Path file) {
    return FileSystems.child(file.getParent(), "." + file.getName() + ".crc");
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    // Even with nothing to check, the checking layer copies every byte once more.
    return fs.exists(getChecksumFile(file))
        ? super.open(file, bufferSize)
        : fs.open(file, bufferSize);
  }

  /** Hadoop moves the file away, so the next run over its folder would succeed without it. */
  @Override
  public boolean reportChecksumFailure(
      Path file, FSDataInputStream data, long dataOffset, FSDataInputStream sums, long sumsOffset) {
    return false;
  }
}
