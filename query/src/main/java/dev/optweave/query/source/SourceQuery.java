package dev.optweave.query.source;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceText;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.FileIndex;
import dev.optweave.weave.code.Sources;
import dev.optweave.weave.loops.MachineLoop;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A source file that the module's debug information or a source folder's program names. No other
 * file is served.
 *
 * @param module "" where no binary is open
 */
public record SourceQuery(String module, String file) implements Query<SourceQuery.SourceAnswer> {
  /**
   * The text and what came of it.
   *
   * @param compiled whether the module names it; if not, nothing is known of its code
   * @param instructions for each of the code lines, with all that was inlined there
   */
  public record SourceAnswer(
      String file,
      @Nullable String path,
      Status status,
      @Nullable String remedy,
      SourceLanguage language,
      @Nullable String text,
      boolean compiled,
      List<Integer> codeLines,
      List<Integer> instructions,
      List<SourceLoopMark> loops) {}

  public enum Status {
    FOUND,
    MISSING,
    NEWER
  }

  public record SourceLoopMark(int line, int lastLine, int machineLoops, int vectorizedLoops) {
    SourceLoopMark plus(SourceLoopMark other) {
      return new SourceLoopMark(
          line,
          Math.max(lastLine, other.lastLine),
          machineLoops + other.machineLoops,
          vectorizedLoops + other.vectorizedLoops);
    }
  }

  @Override
  public SourceAnswer answer(Workspace workspace) {
    if (UncompiledFile.of(workspace, module, file) instanceof UncompiledFile known) {
      return withoutCode(Path.of(known.file().path()));
    } else if (module.isEmpty()) {
      throw new InputException(file + ": is no source file of the program");
    }
    CodeModule code = workspace.explore(module);
    Sources sources = code.sources();
    int id = sources.id(file);
    if (id < 0) {
      throw new InputException(file + ": is no source file of " + code.id());
    }
    SourceText text = sources.text(id);
    Status status =
        text == null ? Status.MISSING : sources.isNewer(id) ? Status.NEWER : Status.FOUND;
    Map<Integer, SourceLoopMark> loops = loops(code, id);
    FileIndex.FileCode made = code.fileIndex().of(id);
    List<Integer> lines =
        IntStream.concat(Arrays.stream(made.lines()), loops.keySet().stream().mapToInt(it -> it))
            .sorted()
            .distinct()
            .boxed()
            .toList();
    return new SourceAnswer(
        file,
        Objects.toString(sources.path(id), null),
        status,
        switch (status) {
          case FOUND -> null;
          case MISSING -> Sources.HOW_TO_FIND;
          case NEWER -> Sources.HOW_TO_RENEW;
        },
        text == null ? SourceLanguage.OTHER : text.language(),
        text == null ? null : text.text(),
        true,
        lines,
        lines.stream().map(line -> made.line(line).instructions()).toList(),
        List.copyOf(loops.values()));
  }

  private SourceAnswer withoutCode(Path path) {
    SourceText text = SourceText.read(path);
    return new SourceAnswer(
        file,
        path.toString(),
        Status.FOUND,
        null,
        text.language(),
        text.text(),
        false,
        List.of(),
        List.of(),
        List.of());
  }

  private static Map<Integer, SourceLoopMark> loops(CodeModule code, int file) {
    Map<Integer, SourceLoopMark> marks = new TreeMap<>();
    for (MachineLoop loop : code.loops()) {
      if (loop.position().isKnown() && loop.position().file() == file) {
        int line = loop.position().line();
        int last = code.sources().endOfLoopAt(file, line);
        SourceLoopMark mark = new SourceLoopMark(line, last, 1, loop.isVectorized() ? 1 : 0);
        marks.merge(line, mark, SourceLoopMark::plus);
      }
    }
    return marks;
  }
}
