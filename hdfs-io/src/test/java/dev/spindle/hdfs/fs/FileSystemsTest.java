package dev.spindle.hdfs.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.Engine;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSystemsTest {
  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aFileThatFailsItsChecksumFailsTheJobAndStays() throws Exception {
    engine.outputs.saveAsTextFile(
        engine.parallelize(List.of("right"), 1), engine.conf, folder + "/out", null);
    Path file = Engine.write(folder.resolve("out/part-00000"), "wrong\n");
    assertThatThrownBy(() -> engine.lines(folder + "/out"))
        .hasMessageContainingAll("Checksum error", file.toString());
    assertThat(file).exists();
  }

  @Test
  void localStatusesAreThoseOfHadoop() throws IOException {
    Path file = Engine.write(folder.resolve("file"), "abc");
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toString());
    FileSystem ours = FileSystems.get(path, engine.conf);
    ours.setPermission(path, new FsPermission((short) 0640));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    try (LocalFileSystem hadoops = new LocalFileSystem()) {
      hadoops.initialize(URI.create("file:///"), engine.conf);
      assertThat(describe(ours.getFileStatus(path)))
          .isEqualTo(describe(hadoops.getFileStatus(path)));
    }
  }

  @Test
  void anotherFileSystemWorksAndUserCodeCannotCloseOurInstance() throws Exception {
    engine.conf.setClass("fs.remote.impl", RemoteFileSystem.class, FileSystem.class);
    String in = "remote://cluster" + Engine.write(folder.resolve("in"), "a\nb\n");
    RDD<String> lines =
        engine
            .inputs
            .textFile(engine.conf, in, 2)
            .map(
                line -> {
                  FileSystem.closeAll();
                  return line;
                });
    engine.outputs.saveAsTextFile(lines, engine.conf, folder + "/local", null);
    engine.outputs.saveAsTextFile(
        engine.inputs.textFile(engine.conf, folder + "/local", 1),
        engine.conf,
        "remote://cluster" + folder + "/out",
        null);
    assertThat(engine.lines("remote://cluster" + folder + "/o*")).containsExactly("a", "b");
  }

  @Test
  void partsPreferTheHostsOfTheirBlocks() throws IOException {
    BlockLocation[] blocks = {
      new BlockLocation(null, new String[] {"a", "b"}, 0, 10),
      new BlockLocation(null, new String[] {"c"}, 10, 5)
    };
    FileStatus file =
        new LocatedFileStatus(
            new FileStatus(15, false, 1, 10, 0, new org.apache.hadoop.fs.Path("/file")), blocks);
    assertThat(FileSystems.hostsAt(file, 9)).containsExactly("a", "b");
    assertThat(FileSystems.hostsAt(file, 10)).containsExactly("c");
  }

  private static List<Object> describe(FileStatus file) {
    return List.of(
        file.getPath(),
        file.getLen(),
        file.getBlockSize(),
        file.getModificationTime(),
        file.getPermission(),
        file.getOwner(),
        file.getGroup());
  }

  /** Local files under another scheme. Like HDFS, it is of no use once it is closed. */
  static final class RemoteFileSystem extends RawLocalFileSystem {
    private volatile boolean closed;

    @Override
    public URI getUri() {
      return URI.create("remote://cluster/");
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      if (closed) {
        throw new IOException("Filesystem closed");
      }
      FileStatus file = super.getFileStatus(path);
      return new FileStatus(
          file.getLen(), file.isDirectory(), 1, file.getBlockSize(), 0, file.getPath());
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
