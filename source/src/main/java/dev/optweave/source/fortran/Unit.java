package dev.optweave.source.fortran;

import dev.optweave.source.FortranText;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceText;
import dev.optweave.source.fortran.Preprocessor.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One source file with what it includes. Its scopes count the lines of the two together. */
final class Unit {
  record Problem(int line, String text) {}

  final Path path;
  final Preprocessor source;
  final List<SourceLoop> loops;

  /** In the order in which they start. */
  final List<Scope> scopes = new ArrayList<>();

  private @Nullable Problem firstProblem;

  /** For each loop, the number of loops around it and itself. */
  private final int[] depths;

  Unit(FortranFile file) {
    SourceText text = SourceText.read(file.path());
    path = file.path();
    source = new Preprocessor(file, text);
    boolean fixed =
        file.fixedForm() == null
            ? text.language() == SourceLanguage.FORTRAN_FIXED
            : file.fixedForm();
    FortranText read = FortranText.of(source.takeText(), fixed);
    loops = read.loops();
    depths = new int[loops.size()];
    for (int loop = 0; loop < depths.length; loop++) {
      depths[loop] = loopDepth(loops.get(loop).parent()) + 1;
    }
    new Outline(this).read(read.statements());
  }

  /** How deep a loop lies, from 1; 0 for -1. */
  int loopDepth(int loop) {
    return loop < 0 ? 0 : depths[loop];
  }

  Place place(int line) {
    return source.place(line);
  }

  void complain(int line, String problem) {
    if (firstProblem == null || line < firstProblem.line) {
      firstProblem = new Problem(line, problem);
    }
  }

  @Nullable Problem firstProblem() {
    return firstProblem;
  }

  boolean lacksAnInclude() {
    return source.includes().stream().anyMatch(include -> include.target() == null);
  }
}
