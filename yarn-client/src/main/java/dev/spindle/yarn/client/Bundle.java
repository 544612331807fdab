package dev.spindle.yarn.client;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Local files that a NodeManager is to unpack into one folder, under their own names. */
final class Bundle {
  private static final int FINGERPRINT_BYTES = 12;

  private final Map<String, Path> files = new TreeMap<>();

  /** Of files with one name, the first is taken. */
  Bundle(List<Path> contents) {
    contents.forEach(file -> files.putIfAbsent(file.getFileName().toString(), file));
  }

  /**
   * Names the contents. Each file counts by its checksum, because a cryptographic hash of it all
   * would slow every submit, and only the user's own earlier bundles need telling apart.
   */
  String fingerprint() throws IOException {
    StringBuilder summary = new StringBuilder();
    ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
    for (Map.Entry<String, Path> file : files.entrySet()) {
      CRC32C checksum = new CRC32C();
      try (FileChannel channel = FileChannel.open(file.getValue())) {
        while (channel.read(buffer.clear()) >= 0) {
          checksum.update(buffer.flip());
        }
        summary.append(file.getKey()).append('/').append(channel.size()).append('/');
      }
      summary.append(checksum.getValue()).append('/');
    }
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest(summary.toString().getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, FINGERPRINT_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Writes a zip file, and closes the stream. Jars would gain nothing by compression. */
  void writeTo(OutputStream output) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(output, 1 << 16))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, Path> file : files.entrySet()) {
        // A class archive fits only jars with the times that they had when it was made.
        zip.putNextEntry(
            new ZipEntry(file.getKey())
                .setLastModifiedTime(Files.getLastModifiedTime(file.getValue())));
        Files.copy(file.getValue(), zip);
      }
    }
  }
}
