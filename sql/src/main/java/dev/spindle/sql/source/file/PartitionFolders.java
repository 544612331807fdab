package dev.spindle.sql.source.file;

import dev.spindle.core.settings.SettingType;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.sql.function.value.Parsers;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.source.ReadRequest;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the columns that the folders between a table's root and its files name. */
final class PartitionFolders {
  private static final String RECURSIVE = "recursiveFileLookup";

  private final ReadRequest request;
  private final ZoneId zone;
  private final Set<Path> bases = new HashSet<>();
  private final Map<Path, Folder> folders = new LinkedHashMap<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<DataFile> files = new ArrayList<>();

  /**
   * @param table the folder above the partition folders
   * @param values as text, until the types are known
   */
  private record Folder(
      Path path,
      Path table,
      List<String> names,
      List<String> values,
      List<@Nullable Object> boxed) {}

  PartitionFolders(
      ReadRequest request, List<FileStatus> roots, List<FileStatus> listed, Configuration conf)
      throws IOException {
    this.request = request;
    zone = request.options().zone(request.context().zone());
    findBases(roots, conf);
    Optional<Boolean> recursive = request.options().find(RECURSIVE, SettingType.BOOLEAN);
    for (FileStatus file : listed) {
      Path parent = file.getPath().getParent();
      if (recursive.orElse(false)) {
        files.add(new DataFile(file, List.of()));
        continue;
      }
      Folder folder = folders.computeIfAbsent(parent, this::parse);
      if (!folder.names().isEmpty() || bases.contains(parent) || isRoot(parent, roots)) {
        files.add(new DataFile(file, folder.boxed()));
      } else if (recursive.isEmpty()) {
        throw new AnalysisFailure(
            "The input holds the folder %s, whose name is not of the form column=value. Set the option %s to true to read such folders, or to false to leave them out."
                .formatted(parent, RECURSIVE));
      } else {
        folders.remove(parent);
      }
    }
    if (!folders.isEmpty()) {
      Folder first = folders.values().iterator().next();
      folders.values().forEach(other -> requireSameColumns(first, other));
      Columns.requireDistinct(first.names(), "The path " + first.path());
      for (String name : first.names()) {
        addColumn(name);
      }
    }
  }

  List<Field> fields() {
    return fields;
  }

  List<DataFile> files() {
    return files;
  }

  private void findBases(List<FileStatus> roots, Configuration conf) throws IOException {
    Optional<String> given = request.options().find("basePath");
    if (given.isEmpty()) {
      roots.forEach(root -> bases.add(folderOf(root)));
      return;
    }
    Path base = FileSystems.qualify(given.get(), conf);
    bases.add(base);
    for (FileStatus root : roots) {
      Path above = folderOf(root);
      while (above != null && !above.equals(base)) {
        above = above.getParent();
      }
      if (above == null) {
        throw new AnalysisFailure(
            "The option basePath is %s, which does not hold %s.".formatted(base, root.getPath()));
      }
    }
  }

  private Folder parse(Path path) {
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    Path table = path;
    for (Path at = path; !at.isRoot() && !bases.contains(at); at = at.getParent()) {
      String name = at.getName();
      int equals = name.indexOf('=');
      if (equals > 0) {
        names.add(0, FolderNames.unescape(name.substring(0, equals)));
        values.add(0, FolderNames.unescape(name.substring(equals + 1)));
        table = at.getParent();
      } else if (!names.isEmpty()) {
        break;
      }
    }
    return new Folder(path, table, names, values, new ArrayList<>());
  }

  private void addColumn(String name) {
    int column = fields.size();
    List<Field> schema = Objects.requireNonNullElse(request.schema(), List.of());
    int given = Columns.indexOf(Field.names(schema), name);
    Field field =
        given >= 0
            ? new Field(schema.get(given).name(), schema.get(given).type(), true)
            : new Field(name, infer(column), true);
    Columns.requireTypes(
        List.of(field),
        type -> type.layout() != Layout.NESTED,
        "A folder's name",
        "Correct the schema.");
    ValueParser parser = Parsers.of(field.type(), zone);
    VectorBuilder parsed = VectorBuilder.of(field.type().layout(), folders.size());
    for (Folder folder : folders.values()) {
      String value = folder.values().get(column);
      byte[] text = value.getBytes(StandardCharsets.UTF_8);
      if (isNull(value)) {
        parsed.addNull();
      } else if (!parser.parse(text, 0, text.length, parsed)) {
        throw new AnalysisFailure(
            "The folder %s gives `%s` the value '%s', which is no %s. Correct the schema or the folder's name."
                .formatted(folder.path(), name, value, field.type()));
      }
      folder.boxed().add(parsed.build().get(parsed.size() - 1));
    }
    fields.add(field);
  }

  private Type infer(int column) {
    if (!request.context().settings().get(SourceSettings.INFER_PARTITION_TYPES)) {
      return Type.STRING;
    }
    TypeGuesser guesser = TypeGuesser.forFolders(zone);
    Type type = Type.NULL;
    for (Folder folder : folders.values()) {
      String value = folder.values().get(column);
      byte[] text = value.getBytes(StandardCharsets.UTF_8);
      type = isNull(value) ? type : guesser.widen(type, text, 0, text.length);
    }
    return type.equals(Type.NULL) ? Type.STRING : type;
  }

  private static boolean isNull(String value) {
    return value.isEmpty() || value.equals(FolderNames.NO_VALUE);
  }

  private static void requireSameColumns(Folder first, Folder other) {
    if (!String.join("/", first.names()).equalsIgnoreCase(String.join("/", other.names()))) {
      throw new AnalysisFailure(
          "The files in %s have the partition columns %s, but those in %s have %s. Read them apart, or set the option %s=true to do without these columns."
              .formatted(first.path(), first.names(), other.path(), other.names(), RECURSIVE));
    }
    if (!first.names().isEmpty() && !first.table().equals(other.table())) {
      throw new AnalysisFailure(
          "%s and %s are two partitioned tables. Read them apart and take their union, or set the option basePath to the one table's folder."
              .formatted(first.table(), other.table()));
    }
  }

  private static boolean isRoot(Path folder, List<FileStatus> roots) {
    return roots.stream().anyMatch(root -> folderOf(root).equals(folder));
  }

  private static Path folderOf(FileStatus root) {
    return root.isDirectory() ? root.getPath() : root.getPath().getParent();
  }
}
