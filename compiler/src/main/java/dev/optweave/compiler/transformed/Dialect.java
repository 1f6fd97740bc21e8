package dev.optweave.compiler.transformed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one file spells its functions. It sees each line once, in order. */
interface Dialect {
  Form form();

  /** The linkage name of the function that starts with this line, if one does. */
  @Nullable String functionAt(String line);

  /** Whether a line in a function is needed to show it. */
  boolean keeps(String line);

  /** Takes a line between functions. */
  void readOutside(String line);

  /** Whether the lines so far refer to others that haven't come. */
  boolean awaitsMore();

  /** The statements of a function, from its first line and those kept. Any thread may ask. */
  List<Statement> parse(List<String> lines);
}
