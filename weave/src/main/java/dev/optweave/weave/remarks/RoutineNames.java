package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.names.Names;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares functions by their last, plain name, where a report has no linkage names. */
final class RoutineNames {
  private static final Pattern OPERATOR = Pattern.compile("operator[^\\w\\s<]+");

  private RoutineNames() {}

  /** Whether a signature or a mangled name has a function's name in it. */
  static boolean mayMention(String text, @Nullable Declaration declared) {
    String name = declared == null ? "" : declared.name().replaceFirst("(?<=\\w)<.*", "");
    Matcher operator = OPERATOR.matcher(name);
    if (operator.lookingAt() && text.contains("operator")) {
      return text.contains(operator.group());
    }
    return name.startsWith("operator")
        || name.startsWith("~")
        || text.contains("lambda")
        || text.contains("__ct_")
        || text.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT));
  }

  /** The name without scope, parameters, clone suffix and Fortran's trailing underscores. */
  static String plain(String name) {
    String brief = Names.brief(name).replaceFirst("[<(.\\[ ].*", "");
    return brief
        .substring(brief.lastIndexOf(':') + 1)
        .replaceFirst("_+$", "")
        .toLowerCase(Locale.ROOT);
  }
}
