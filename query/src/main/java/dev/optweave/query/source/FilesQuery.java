package dev.optweave.query.source;

import dev.optweave.query.Query;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The source files that made code, those that made most first.
 *
 * @param module "" for the files of a source folder, the longest first
 */
public record FilesQuery(String module, String search, int offset, int limit)
    implements Query<FilesQuery.FilesAnswer> {

  public record FilesAnswer(int total, List<FileRow> rows) {}

  /** Its size counts instructions, or lines where there is no module. */
  public record FileRow(String file, int size, boolean found) {}

  @Override
  public FilesAnswer answer(Workspace workspace) {
    Words words = new Words(search);
    if (module.isEmpty()) {
      List<FileRow> rows =
          UncompiledFile.programs(workspace, module).stream()
              .flatMap(program -> program.files().stream())
              .filter(file -> !file.system() && words.match(file.path()))
              .map(file -> new FileRow(file.path(), file.lines(), true))
              .sorted(Comparator.comparingInt(FileRow::size).reversed())
              .toList();
      Window page = Window.of(offset, limit, rows.size());
      return new FilesAnswer(rows.size(), rows.subList(page.first(), page.end()));
    }
    CodeModule code = workspace.explore(module);
    List<Integer> files =
        Arrays.stream(code.fileIndex().files())
            .filter(file -> words.match(code.sources().name(file)))
            .boxed()
            .sorted(Comparator.comparingInt(file -> -code.fileIndex().of(file).instructions()))
            .toList();
    Window page = Window.of(offset, limit, files.size());
    return new FilesAnswer(
        files.size(),
        files.subList(page.first(), page.end()).stream().map(file -> row(code, file)).toList());
  }

  private static FileRow row(CodeModule code, int file) {
    return new FileRow(
        code.sources().name(file),
        code.fileIndex().of(file).instructions(),
        code.sources().path(file) != null);
  }
}
