package dev.optweave.query.asm;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Names;
import dev.optweave.query.words.Foci;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a user names on the command line: FUNCTION, FUNCTION:LOOP, FILE:LINE or an address. */
public final class Target {
  private static final Pattern LINES = Pattern.compile("(.+):(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final Pattern LOOP = Pattern.compile("(.+):(\\d+(?:\\.\\d+)*+)");
  private static final Pattern ADDRESS = Pattern.compile("(.+\\+)?0[xX]\\p{XDigit}+");

  private Target() {}

  /** All that the text names in a module: overloads and static functions share names. */
  public static List<Focus> find(CodeModule code, String text) {
    if (ADDRESS.matcher(text).matches()) {
      int row = code.rowAt(text);
      return row < 0 ? List.of() : List.of(Foci.scope(code, code.code().functionOf(row), 0));
    }
    Matcher loop = LOOP.matcher(text);
    List<Function> functions = functions(code, loop.matches() ? loop.group(1) : text);
    if (!loop.matches() && !functions.isEmpty()) {
      return functions.stream().map(function -> Foci.scope(code, function, 0)).toList();
    } else if (!functions.isEmpty()) {
      return functions.stream()
          .flatMap(function -> code.loops(function).stream())
          .filter(it -> it.label().equals(loop.group(2)))
          .map(it -> Foci.loop(code, it))
          .toList();
    }
    return List.copyOf(lines(code, text));
  }

  /** The lines that FILE:LINE or FILE:FIRST-LAST names. The file is any tail of a path. */
  public static List<Focus.Lines> lines(CodeModule code, String text) {
    Matcher lines = LINES.matcher(text);
    if (!lines.matches()) {
      return List.of();
    }
    String file = lines.group(1).startsWith("./") ? lines.group(1).substring(2) : lines.group(1);
    int first = Integer.parseInt(lines.group(2));
    int last = lines.group(3) == null ? first : Integer.parseInt(lines.group(3));
    return Arrays.stream(code.fileIndex().files())
        .mapToObj(code.sources()::name)
        .filter(name -> name.equals(file) || name.endsWith("/" + file))
        .map(name -> new Focus.Lines(name, first, last))
        .toList();
  }

  /** By symbol, by whole name, or by the end of the name without arguments and clone suffixes. */
  private static List<Function> functions(CodeModule code, String name) {
    List<Function> exact = code.names().withSymbol(name);
    if (!exact.isEmpty()) {
      return exact;
    }
    List<String> names = code.names().all();
    String last = name.substring(name.lastIndexOf(':') + 1);
    return code.functions().stream()
        .filter(it -> names.get(it.index()).contains(last) && isCalled(names.get(it.index()), name))
        .toList();
  }

  private static boolean isCalled(String whole, String name) {
    String plain = Names.brief(whole).replace("<…>", "").replaceFirst("( \\[clone |\\.).*", "");
    return whole.equals(name)
        || plain.equals(name)
        || plain.equals(name + "_") // Fortran's external procedures.
        || plain.endsWith("::" + name);
  }
}
