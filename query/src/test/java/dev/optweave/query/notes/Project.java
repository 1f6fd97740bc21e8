package dev.optweave.query.notes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.asm.AsmQuery;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.notes.file.NotesFile;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A checkout with one source file, which a test builds, annotates, edits and builds again. */
final class Project {
  static final String SOURCE =
      """
      extern void report(const char *, double);
      int calls;

      static inline double twice(double x) {
        return x * calls + 2;
      }

      __attribute__((noinline)) static double total(const double *a, int n, int unused) {
        double sum = 0;
        for (int i = 0; i < n; i++) {
          sum += twice(a[i]);
        }
        return sum;
      }

      void fill(double *a, double *b, int n) {
        calls++;
        for (int i = 0; i < n; i++) {
          a[i] = i;
        }
        report("half", a[0]);
        for (int i = 0; i < n; i++) {
          b[i] = a[i] * 3;
        }
        report("whole", total(b, n, 7));
      }
      """;

  final Shell shell;
  Workspace workspace;
  private String source;

  Project(Path folder, String source, String compiler) {
    shell = new Shell(folder);
    this.source = source;
    workspace = compile(compiler);
  }

  void rebuild(String edited, String compiler) {
    source = edited;
    workspace = compile(compiler);
  }

  private Workspace compile(String compiler) {
    shell.write("src/kernel.c", source);
    shell.write(
        "src/main.c", "void report(const char *s, double x) {}\nint main(void) { return 0; }\n");
    shell.run("rm -f app; " + compiler + " -g -o app src/kernel.c src/main.c");
    return Workspace.open(
        List.of(shell.path("app")),
        new Workspace.Options(List.of(), List.of(), List.of(), List.of(), List.of(), notesFile()));
  }

  Path notesFile() {
    return shell.path(NotesFile.DEFAULT_NAME);
  }

  /** The number of the first line with some text. */
  int line(String text) {
    assertThat(source).contains(text);
    return (int) (source.substring(0, source.indexOf(text)) + ".").lines().count();
  }

  Focus lines(int first, int last) {
    var sources = code().sources();
    int file = code().start(function("fill")).file();
    return new Focus.Lines(sources.name(file), first, last);
  }

  CodeModule code() {
    return workspace.explore("app");
  }

  Function function(String symbol) {
    return code().functions().stream()
        .filter(it -> it.symbol().startsWith(symbol))
        .findFirst()
        .orElseThrow();
  }

  MachineLoop loop(String symbol, int line) {
    return code().loops(function(symbol)).stream()
        .filter(it -> it.position().line() == line)
        .findFirst()
        .orElseThrow();
  }

  Selection select(Focus focus) {
    return new Selection("app", focus);
  }

  NoteRow note(Focus focus, String text) {
    new SaveNoteQuery(select(focus), null, "", text).answer(workspace);
    return row(text);
  }

  NoteRow noteLine(String code) {
    return note(lines(line(code), line(code)), code);
  }

  List<NoteRow> rows() {
    return Stream.of(false, true)
        .flatMap(it -> new NoteListQuery("app", it, "", 0, 100).answer(workspace).rows().stream())
        .toList();
  }

  NoteRow row(String text) {
    return rows().stream().filter(it -> it.text().equals(text)).findFirst().orElseThrow();
  }

  /** The instructions of a function that show a name from a renaming, without their addresses. */
  List<String> renamed(String symbol) {
    return new AsmQuery(null, symbol, null)
        .answer(workspace).rows().stream()
            .filter(row -> row.variables().stream().anyMatch(it -> it.renamed()))
            .map(row -> row.block() + " " + row.mnemonic())
            .toList();
  }
}
