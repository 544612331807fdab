package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.proto.StagedFile;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.files.Location;
import dev.spindle.yarn.files.Sources;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The user's private folder on the cluster's file system.
 *
 * <pre>
 * .spindle/runtime/FINGERPRINT.jar   written once, and shared by the user's applications
 * .spindle/staging/APPLICATION_ID/   removed when that application ends, or by a later submit
 * </pre>
 */
final class Staging {
  private static final Logger LOG = LogManager.getLogger(Staging.class);
  private static final String ROOT_NAME = ".spindle";
  private static final FsPermission PRIVATE = new FsPermission((short) 0700);

  /** A NodeManager writes the name of its copy in a script, and in commands that unpack it. */
  private static final Pattern UNSAFE_IN_NAME = Pattern.compile("[^\\w.+=-]");

  interface Contents {
    void writeTo(OutputStream output) throws IOException;
  }

  private final FileSystem files;
  private final Path root;
  private final Path folder;
  private int copies;

  Staging(Configuration configuration, Settings settings, String applicationId) throws IOException {
    Optional<Path> shared = settings.find(YarnSettings.STAGING_DIR).map(Path::new);
    files = FileSystems.get(shared.orElse(new Path("/")), configuration);
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Path home = shared.map(parent -> new Path(parent, user)).orElseGet(files::getHomeDirectory);
    root = files.makeQualified(new Path(home, ROOT_NAME));
    folder = new Path(root, "staging/" + applicationId);
  }

  String folderUri() {
    return folder.toUri().toString();
  }

  void create() throws IOException {
    try {
      files.mkdirs(root, PRIVATE);
      files.setPermission(root, PRIVATE); // Fails on a folder that someone else has made.
      files.mkdirs(folder, PRIVATE);
    } catch (AccessControlException e) {
      throw new SpindleException(
          "You may not write to %s. Have your home folder made, or set spark.yarn.stagingDir to a folder that you can write to."
              .formatted(root),
          e);
    }
  }

  void removeLeftOvers(ApplicationId current, StagingSweeper.Applications applications) {
    new StagingSweeper(files, current, applications).sweep(folder.getParent(), Instant.now());
  }

  /** Uploads one of the user's files or folders, unless the nodes can reach it where it is. */
  StagedFile provide(Location source, StagedFile.Kind kind, Sources sources) throws IOException {
    if (source.isOnEveryNode()) {
      if (kind != StagedFile.Kind.FILE) {
        throw new SpindleException(
            "YARN cannot unpack %s where it is. Put the archive on HDFS, or give a folder on the nodes with --files."
                .formatted(source.shown()));
      }
      return StagedFile.newBuilder().setName(source.name()).setUri(source.uri().toString()).build();
    }
    Path original = new Path(source.uri());
    String safeName = UNSAFE_IN_NAME.matcher(original.getName()).replaceAll("_");
    if (!source.isHere()
        && isOnThisFileSystem(source.uri())
        && safeName.equals(original.getName())) {
      // Nodes keep such an archive unpacked, which for a JDK is most of a container's start.
      return describe(
          source.name(),
          kind == StagedFile.Kind.FILE ? kind : StagedFile.Kind.CACHED_ARCHIVE,
          original);
    }
    Path copy = new Path(folder, copies++ + "-" + safeName);
    try {
      sources.copy(source, new Upload(files, copy));
    } catch (FileNotFoundException e) {
      throw Sources.unreadable(source, e);
    }
    return describe(source.name(), kind, copy);
  }

  private boolean isOnThisFileSystem(URI uri) {
    return uri.getScheme().equals(folder.toUri().getScheme())
        && Objects.equals(uri.getAuthority(), folder.toUri().getAuthority());
  }

  StagedFile upload(String name, StagedFile.Kind kind, Contents contents) throws IOException {
    // The suffix tells a NodeManager how to unpack.
    Path file = new Path(folder, kind == StagedFile.Kind.FILE ? name : name + ".jar");
    write(file, contents);
    return describe(name, kind, file);
  }

  /** Uploads a bundle unless the user already has. Nodes then keep it unpacked too. */
  StagedFile publish(String name, Bundle bundle) throws IOException {
    Path published = new Path(root, "runtime/" + bundle.fingerprint() + ".jar");
    if (!files.exists(published)) {
      LOG.info("Uploading Spindle's runtime to {}, once.", published);
      Path draft = new Path(folder, published.getName());
      write(draft, bundle::writeTo);
      files.mkdirs(published.getParent(), PRIVATE);
      // HDFS refuses to rename onto a file, so of two racing submits both use the first's copy.
      if (!files.exists(published) && !files.rename(draft, published) && !files.exists(published)) {
        throw new IOException("Could not rename " + draft + " to " + published);
      }
    }
    return describe(name, StagedFile.Kind.CACHED_ARCHIVE, published);
  }

  private void write(Path file, Contents contents) throws IOException {
    try (OutputStream output = files.create(file, false)) {
      contents.writeTo(output);
    }
  }

  private StagedFile describe(String name, StagedFile.Kind kind, Path file) throws IOException {
    FileStatus status = files.getFileStatus(file);
    return StagedFile.newBuilder()
        .setName(name)
        .setKind(kind)
        .setUri(file.toUri().toString())
        .setSize(status.getLen())
        .setModifiedMillis(status.getModificationTime())
        .build();
  }

  void remove() {
    try {
      files.delete(folder, true);
    } catch (IOException e) {
      LOG.warn("Could not remove {}: {}", folder, e.toString());
    }
  }

  private record Upload(FileSystem files, Path target) implements Sources.Sink {
    @Override
    public void folder(String name) throws IOException {
      files.mkdirs(path(name));
    }

    @Override
    public void file(String name, InputStream content) throws IOException {
      try (OutputStream output = files.create(path(name), false)) {
        content.transferTo(output);
      }
    }

    private Path path(String name) {
      return name.isEmpty() ? target : FileSystems.child(target, name);
    }
  }
}
