package dev.optweave.source;

import dev.optweave.core.IntList;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.List;

/** Preprocessed Fortran as statements and loops. */
public record FortranText(List<Statement> statements, List<SourceLoop> loops) {
  /** One statement, whatever lines it is spread over. */
  public static final class Statement {
    private final String text;
    private final String lastString;
    private final int line;
    private final int loop;

    /** For each line after the first, where it starts in the text. */
    private final int[] breaks;

    private Statement(FortranReader.Statement read, Lines lines, SourceLoops loops) {
      IntList offsets = read.offsets();
      text = read.text();
      line = lines.lineAt(offsets.get(0));
      loop = loops.innermostAt(line, lines.columnAt(offsets.get(0)));
      IntList found = new IntList();
      for (int i = 0; i < offsets.size(); i++) {
        while (offsets.get(i) > lines.end(line + found.size())) {
          found.add(i);
        }
      }
      breaks = found.toArray();
      int quote = text.lastIndexOf("\"\"");
      lastString =
          quote < 0 ? "" : lines.text().substring(offsets.get(quote) + 1, offsets.get(quote + 1));
    }

    /** In lower case, without blanks, comments or the insides of strings. */
    public String text() {
      return text;
    }

    /** The inside of its last string, or nothing. */
    public String lastString() {
      return lastString;
    }

    public int line() {
      return line;
    }

    /** The line of a character of the text. */
    public int lineAt(int index) {
      return line + Sorted.floor(breaks, index) + 1;
    }

    public int lastLine() {
      return line + breaks.length;
    }

    /** The index of the innermost loop that it starts in, or -1. */
    public int loop() {
      return loop;
    }
  }

  public static FortranText of(String text, boolean fixedForm) {
    Lines lines = new Lines(text);
    SourceLoops loops =
        SourceLoops.scan(lines, fixedForm ? SourceLanguage.FORTRAN_FIXED : SourceLanguage.FORTRAN);
    List<Statement> statements = new ArrayList<>();
    FortranReader.Sink sink =
        new FortranReader.Sink() {
          @Override
          public void statement(FortranReader.Statement statement) {
            statements.add(new Statement(statement, lines, loops));
          }

          @Override
          public void sentinel(String text, int offset) {}

          @Override
          public void directive(String text, int offset) {}
        };
    new FortranReader(lines, sink).read(fixedForm);
    return new FortranText(statements, loops.all());
  }
}
