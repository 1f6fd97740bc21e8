package dev.optweave.compiler.transformed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dump of -fdump-tree-optimized-lineno. */
final class Gimple implements Dialect {
  private static final String HEADER = ";; Function ";

  static boolean recognises(String line) {
    return line.startsWith(HEADER);
  }

  @Override
  public Form form() {
    return Form.GIMPLE;
  }

  /** As in ";; Function operator() (_ZN1FclEv.isra.0, funcdef_no=3, …) (executed once)". */
  @Override
  public @Nullable String functionAt(String line) {
    int end = recognises(line) ? line.lastIndexOf(", funcdef_no=") : -1;
    int start = line.lastIndexOf(" (", end);
    if (start < 0) {
      return null;
    }
    // A star marks a name that was given with asm().
    return line.substring(start + (line.startsWith("*", start + 2) ? 3 : 2), end);
  }

  /** A clobber only ends the life of a variable. */
  @Override
  public boolean keeps(String line) {
    return !line.isEmpty()
        && !line.startsWith(";;")
        && !hasBeforeStrings(line, "# DEBUG ")
        && !hasBeforeStrings(line, " ={v} {CLOBBER");
  }

  @Override
  public void readOutside(String line) {}

  @Override
  public boolean awaitsMore() {
    return false;
  }

  @Override
  public List<Statement> parse(List<String> lines) {
    return new GimpleFunction().parse(lines);
  }

  private static boolean hasBeforeStrings(String line, String text) {
    int at = line.indexOf(text);
    return at >= 0 && line.lastIndexOf('"', at) < 0;
  }
}
