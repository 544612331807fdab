package dev.spindle.core.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalFileTest {
  @TempDir Path folder;

  /** A real file on a disk that has room for as many bytes as its folder's name says. */
  private static WritableByteChannel openOnSmallDisk(Path file) throws IOException {
    WritableByteChannel real = LocalFile.openNew(file);
    int room = Integer.parseInt(file.getParent().getFileName().toString());
    return new WritableByteChannel() {
      private int used;

      @Override
      public int write(ByteBuffer bytes) throws IOException {
        if (used == room) {
          throw new IOException("No space left on device");
        }
        int count =
            real.write(bytes.slice(bytes.position(), Math.min(bytes.remaining(), room - used)));
        bytes.position(bytes.position() + count);
        used += count;
        return count;
      }

      @Override
      public boolean isOpen() {
        return real.isOpen();
      }

      @Override
      public void close() throws IOException {
        real.close();
      }
    };
  }

  private LocalFile onDisksOf(int... rooms) throws IOException {
    return new LocalFile(
        Arrays.stream(rooms).mapToObj(room -> folder.resolve(room + "/file")).toList(),
        LocalFileTest::openOnSmallDisk);
  }

  @Test
  void fullDiskMovesTheFileToTheNextThatHasRoom() throws IOException {
    byte[] bytes = new byte[1000];
    new Random(1).nextBytes(bytes);
    try (LocalFile file = onDisksOf(300, 100, 5000)) {
      file.write(bytes, 0, 200);
      file.write(bytes, 200, 800);

      assertThat(file.path()).isEqualTo(folder.resolve("5000/file")).hasBinaryContent(bytes);
    }
    assertThat(folder.resolve("300")).isEmptyDirectory();
    assertThat(folder.resolve("100")).isEmptyDirectory();
  }

  @Test
  void allDisksFullNamesEachFolderAndLeavesNothing() throws IOException {
    try (LocalFile file = onDisksOf(10, 20)) {
      assertThatThrownBy(() -> file.write(new byte[30]))
          .hasMessageContainingAll(
              folder.resolve("10").toString(),
              folder.resolve("20").toString(),
              "No space left on device",
              "spark.local.dir");
    }
    assertThat(folder.resolve("10")).isEmptyDirectory();
    assertThat(folder.resolve("20")).isEmptyDirectory();
  }

  @Test
  void fileIsFoundWhereverItEndedUp() throws IOException {
    LocalDirs dirs =
        new LocalDirs(
            List.of(Files.createFile(folder.resolve("broken")), folder.resolve("good")), "me");
    try (LocalFile file = dirs.create("shuffle", 0, "data")) {
      assertThat(dirs.find("shuffle", 0, "data"))
          .isEqualTo(file.path())
          .startsWith(folder.resolve("good"));
    }
  }
}
