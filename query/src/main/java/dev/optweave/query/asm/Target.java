package dev.optweave.query.asm;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Names;
import dev.optweave.query.words.Foci;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    return LINES.matcher(text).matches() ? List.copyOf(lines(code, text)) : inlined(code, text);
  }

  /** The copies of a function that has no code of its own. */
  private static List<Focus> inlined(CodeModule code, String name) {
    return code.callees().all().stream()
        .filter(
            it ->
                name.equals(it.declaration().linkageName())
                    || isCalled(it.declaration().qualifiedName(), name))
        .<Focus>map(it -> new Focus.Callee(it.key()))
        .toList();
  }

  /** The lines that FILE:LINE or FILE:FIRST-LAST names. The file is a path, or any tail of one. */
  public static List<Focus.Lines> lines(CodeModule code, String text) {
    Matcher lines = LINES.matcher(text);
    if (!lines.matches()) {
      return List.of();
    }
    String file = lines.group(1).startsWith("./") ? lines.group(1).substring(2) : lines.group(1);
    int first = Integer.parseInt(lines.group(2));
    int last = lines.group(3) == null ? first : Integer.parseInt(lines.group(3));
    return Arrays.stream(code.fileIndex().files())
        .filter(id -> isFile(code, id, file))
        .mapToObj(code.sources()::name)
        .map(name -> new Focus.Lines(name, first, last))
        .toList();
  }

  private static boolean isFile(CodeModule code, int id, String typed) {
    String name = code.sources().name(id);
    if (name.equals(typed) || name.endsWith("/" + typed)) {
      return true;
    }
    File file = new File(typed);
    try {
      return name.endsWith(file.getName())
          && code.sources().path(id) instanceof Path found
          && file.exists()
          && Files.isSameFile(found, file.toPath());
    } catch (IOException _) {
      return false;
    }
  }

  /** By symbol, by whole name, or by the end of the name without arguments and clone suffixes. */
  private static List<Function> functions(CodeModule code, String name) {
    List<Function> exact = code.names().withSymbol(name);
    if (!exact.isEmpty()) {
      return exact;
    }
    List<String> names = code.names().all();
    return code.functions().stream()
        .filter(it -> isCalled(names.get(it.index()), name))
        // A parent brings its OpenMP regions along.
        .filter(it -> code.outlined().parentOf(it) == null || names.get(it.index()).equals(name))
        .toList();
  }

  private static boolean isCalled(String whole, String name) {
    if (!whole.contains(name.substring(name.lastIndexOf(':') + 1))) {
      return false;
    }
    String plain = Names.brief(whole).replace("<…>", "").replaceFirst("( \\[clone |\\.).*", "");
    return whole.equals(name)
        || plain.equals(name)
        || plain.equals(name + "_") // Fortran's external procedures.
        || plain.endsWith("::" + name);
  }
}
