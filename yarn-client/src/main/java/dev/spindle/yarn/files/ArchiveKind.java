package dev.spindle.yarn.files;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;

/** The archives that a NodeManager can unpack, which it tells apart by their names. */
enum ArchiveKind {
  ZIP(".zip", ".jar"),
  TAR(".tar"),
  COMPRESSED_TAR(".tar.gz", ".tgz");

  private final Pattern name;

  ArchiveKind(String... suffixes) {
    name = Pattern.compile("(?i)(" + String.join("|", suffixes).replace(".", "\\.") + ")$");
  }

  static ArchiveKind of(Location archive) {
    return Arrays.stream(values())
        .filter(kind -> kind.name.matcher(archive.uri().getPath()).find())
        .findFirst()
        .orElseThrow(
            () ->
                new SpindleException(
                    "%s cannot be unpacked: an archive's name must end in .zip, .jar, .tar, .tar.gz or .tgz. Give other files with --files."
                        .formatted(archive.shown())));
  }

  void unpack(Path archive, Path folder) throws IOException, InterruptedException {
    Files.createDirectory(folder);
    if (this == ZIP) {
      FileUtil.unZip(archive.toFile(), folder.toFile());
    } else {
      try (InputStream content = Files.newInputStream(archive)) {
        FileUtil.unTar(content, folder.toFile(), this == COMPRESSED_TAR);
      } catch (ExecutionException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
  }
}
