package dev.optweave.weave.diff;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The marks that a build has of one source file: where its functions start and its code lies. */
final class Footprint {
  /** A damaged line table can name any line, and a map of lines is as large as its last. */
  private static final int LAST_LINE = 1 << 22;

  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  /** By line, a bit for each column that has code; the first for all those past the last bit. */
  final NavigableMap<Integer, Long> columns = new TreeMap<>();

  /** By line, the name of the function that is declared there, without template arguments. */
  final NavigableMap<Integer, String> functions = new TreeMap<>();

  /** By the ids of the files that have code. */
  static Map<Integer, Footprint> of(CodeModule module) {
    List<Function> functions = module.functions();
    Map<Integer, Footprint> files = new TreeMap<>();
    for (Function function : functions) {
      Attribution attribution = module.attribution(function);
      if (attribution.unit() == null) {
        continue;
      }
      Position last = Position.UNKNOWN;
      for (int row : function.body().rows().toArray()) {
        Position at = attribution.position(row);
        if (!at.equals(last)) {
          mark(files, at);
        }
        last = at;
      }
      for (int scope = 0; scope < attribution.size(); scope++) {
        mark(files, attribution.callSite(scope));
        if (attribution.declaration(scope) instanceof Declaration declared
            && isPlaced(new Position(declared.file(), declared.line(), 0))
            && isWritten(declared)) {
          files
              .computeIfAbsent(declared.file(), _ -> new Footprint())
              .functions
              .merge(declared.line(), Identities.plain(declared.name()), Footprint::least);
        }
      }
    }
    return files;
  }

  int lastLine() {
    return Math.max(
        columns.isEmpty() ? 0 : columns.lastKey(), functions.isEmpty() ? 0 : functions.lastKey());
  }

  /** The share of the lines with code that a text can't be the source of. */
  double misfit(SourceText text) {
    // Fortran compilers give the end of a statement, or of the card, as its column.
    boolean hasColumns = !Statements.isFortran(text);
    int misfits = 0;
    for (Map.Entry<Integer, Long> code : columns.entrySet()) {
      byte[] line = text.line(code.getKey()).getBytes(StandardCharsets.UTF_8);
      boolean fits = !Statements.at(text, code.getKey()).isEmpty();
      for (int column = 2; column < Long.SIZE && fits && hasColumns; column++) {
        fits =
            (code.getValue() >>> column & 1) == 0
                || (column <= line.length && line[column - 1] != ' ');
      }
      misfits += fits ? 0 : 1;
    }
    return misfits / (double) Math.max(1, columns.size());
  }

  /** Lambdas and outlined regions stand inside another function, whose lines go on after them. */
  private static boolean isWritten(Declaration declared) {
    String name = declared.name();
    return !declared.artificial()
        && !name.startsWith("operator()")
        && name.indexOf('.') < 0
        && IDENTIFIER.matcher(name).lookingAt();
  }

  private static String least(String one, String other) {
    return one.compareTo(other) <= 0 ? one : other;
  }

  private static boolean isPlaced(Position at) {
    return at.isKnown() && at.line() < LAST_LINE;
  }

  private static void mark(Map<Integer, Footprint> files, Position at) {
    if (isPlaced(at)) {
      long bit = at.column() > 0 && at.column() < Long.SIZE ? 1L << at.column() : 1;
      files
          .computeIfAbsent(at.file(), _ -> new Footprint())
          .columns
          .merge(at.line(), bit, (a, b) -> a | b);
    }
  }
}
