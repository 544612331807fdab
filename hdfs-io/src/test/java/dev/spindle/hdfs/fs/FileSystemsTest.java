package dev.spindle.hdfs.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.Engine;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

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
  void formatsOfBothApisOutliveTheInstanceThatUserCodeCloses() throws Exception {
    engine.conf.setClass("fs.remote.impl", RemoteFileSystem.class, FileSystem.class);
    String root = "remote://cluster" + folder;
    // Larger than any buffer, so that the streams are used after each close.
    List<String> words = List.of("a".repeat(200_000), "b".repeat(200_000));
    RDD<Tuple2<Text, Text>> pairs =
        engine.parallelize(words, 1).map(word -> new Tuple2<>(new Text(word), new Text(word)));

    engine.outputs.saveAsHadoopFile(
        closingRemote(pairs),
        engine.conf,
        root + "/old",
        Text.class,
        Text.class,
        org.apache.hadoop.mapred.SequenceFileOutputFormat.class,
        null);
    engine.outputs.saveAsNewApiHadoopFile(
        closingRemote(engine.inputs.<Text, Text>sequenceFile(engine.conf, root + "/old", 1)),
        engine.conf,
        root + "/new",
        Text.class,
        Text.class,
        SequenceFileOutputFormat.class);
    RDD<Tuple2<Text, Text>> read =
        engine.inputs.newApiHadoopFile(engine.conf, root + "/new", SequenceFileInputFormat.class);

    assertThat(engine.driver.collect(closingRemote(read).map(pair -> pair._1().toString())))
        .isEqualTo(words);
  }

  @Test
  void formatsKeepTheUsersNameAndCredentials() throws Exception {
    UserGroupInformation user = UserGroupInformation.createRemoteUser("ann");
    Credentials credentials = new Credentials();
    credentials.addSecretKey(new Text("key"), new byte[] {7});
    user.addCredentials(credentials);
    PrivilegedExceptionAction<UserGroupInformation> asFormat =
        () -> FormatUser.open(UserGroupInformation::getCurrentUser);

    UserGroupInformation seen = user.doAs(asFormat);

    assertThat(seen).isNotEqualTo(user).isEqualTo(user.doAs(asFormat));
    assertThat(seen.getUserName()).isEqualTo("ann");
    assertThat(seen.getCredentials().getSecretKey(new Text("key"))).containsExactly(7);

    // A file that is open by now is still used as this object.
    credentials.addSecretKey(new Text("key"), new byte[] {8});
    FormatUser.addTokens(user, credentials);
    assertThat(seen.getCredentials().getSecretKey(new Text("key"))).containsExactly(8);
  }

  private static <T> RDD<T> closingRemote(RDD<T> rdd) {
    return rdd.map(
        record -> {
          Configuration conf = new Configuration(false);
          conf.setClass("fs.remote.impl", RemoteFileSystem.class, FileSystem.class);
          FileSystem.get(URI.create("remote://cluster/"), conf).close();
          return record;
        });
  }

  @ParameterizedTest
  @CsvSource({
    "hdfs:///in, names no NameNode, HADOOP_CONF_DIR",
    "s3a://bucket/in, S3AFileSystem, --jars",
    "hfds://host/in, hfds, Check the path"
  })
  void aFileSystemThatCannotBeMadeIsExplained(String path, String cause, String remedy) {
    assertThatThrownBy(() -> engine.lines(path))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll(cause, remedy);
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
      checkOpen();
      FileStatus file = super.getFileStatus(path);
      return new FileStatus(
          file.getLen(), file.isDirectory(), 1, file.getBlockSize(), 0, file.getPath());
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize)
        throws IOException {
      return new FSDataInputStream(super.open(path, bufferSize)) {
        @Override
        public long getPos() throws IOException {
          checkOpen();
          return super.getPos();
        }
      };
    }

    @Override
    protected OutputStream createOutputStreamWithMode(
        org.apache.hadoop.fs.Path path, boolean append, FsPermission permission)
        throws IOException {
      return new FilterOutputStream(super.createOutputStreamWithMode(path, append, permission)) {
        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          checkOpen();
          out.write(bytes, offset, length);
        }
      };
    }

    @Override
    public void close() throws IOException {
      closed = true;
      super.close();
    }

    private void checkOpen() throws IOException {
      if (closed) {
        throw new IOException("Filesystem closed");
      }
    }
  }
}
