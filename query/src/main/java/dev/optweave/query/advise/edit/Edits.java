package dev.optweave.query.advise.edit;

import dev.optweave.capture.trial.Edit;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Edits to a loop or its function. Each is null where the text doesn't plainly allow it. */
public final class Edits {
  private static final int MOST_SIGNATURE_LINES = 12;
  private static final Pattern DIVISOR =
      Pattern.compile("(?<![/(*])/(=?)\\s*+([A-Za-z_]\\w*+|\\d++\\.?+\\d*+\\w*+|\\([^()]*+\\))");
  private static final Pattern NAME = Pattern.compile("(?<![\\w.])[A-Za-z_]\\w*+");

  private Edits() {}

  /** Puts a line, such as "#pragma omp simd" or "!$omp simd", above the loop. */
  public static @Nullable Edit directive(LoopSyntax syntax, String directive) {
    String line = syntax.text.line(syntax.line());
    if (!standsAlone(syntax)) {
      return null;
    }
    boolean isFixed = syntax.text.language() == SourceLanguage.FORTRAN_FIXED;
    String added = (isFixed ? "" : indentation(line)) + directive;
    return syntax.file.edit(List.of(new Edit.Line(syntax.line(), line, List.of(added, line))));
  }

  /** The pointers among a function's parameters that the loop uses, or that it writes through. */
  public static List<String> pointers(LoopSyntax syntax, int declaredAt, boolean onlyWritten) {
    Pattern pointer = Pattern.compile("(?<!\\*)\\*\\s*+(?:const\\s++)?(\\w++)\\s*+[,)]");
    return signature(syntax, declaredAt)
        .mapToObj(syntax.text::line)
        .flatMap(line -> pointer.matcher(line).results().map(it -> it.group(1)))
        .filter(syntax::mentions)
        .filter(
            name ->
                !onlyWritten || syntax.written().stream().anyMatch(it -> it.array().equals(name)))
        .toList();
  }

  /** Qualifies these of {@link #pointers}. */
  public static @Nullable Edit restrict(
      LoopSyntax syntax, int declaredAt, List<String> names, String keyword) {
    String pointer = "\\*(\\s*+(?:const\\s++)?)(" + String.join("|", names) + ")(?=\\s*+[,)])";
    List<Edit.Line> lines = new ArrayList<>();
    for (int number : signature(syntax, declaredAt).toArray()) {
      String old = syntax.text.line(number);
      String now = old.replaceAll(pointer, "*$1" + keyword + " $2");
      if (!names.isEmpty() && !now.equals(old)) {
        lines.add(new Edit.Line(number, old, List.of(now)));
      }
    }
    return syntax.file.edit(lines);
  }

  /** Swaps the heads of a loop and of the one that holds nothing but it. */
  public static @Nullable Edit interchange(LoopSyntax inner, LoopSyntax outer) {
    String innerLine = inner.text.line(inner.line());
    String outerLine = inner.text.line(outer.line());
    String rest =
        IntStream.rangeClosed(inner.loop.lastLine() + 1, outer.loop.lastLine())
            .mapToObj(inner.text::line)
            .collect(Collectors.joining());
    boolean isPerfect =
        inner.line() == outer.line() + 1
            && rest.matches("(?i)\\s*+(}|end\\s*+do)?\\s*+")
            && inner.text.line(inner.loop.lastLine()).stripTrailing().length()
                <= inner.loop.lastColumn();
    if (!isPerfect
        || !standsAlone(outer)
        || !inner.isIndependent()
        || !(inner.counter() instanceof String innerCounter)
        || !(outer.counter() instanceof String outerCounter)
        || LoopSyntax.count(outerCounter, inner.head()) > 0
        || LoopSyntax.count(innerCounter, outer.head()) > 0
        || !(head(inner) instanceof String innerHead)
        || !(head(outer) instanceof String outerHead)
        || !outerLine.strip().substring(outerHead.length()).matches("\\s*+\\{?")) {
      return null;
    }
    return inner.file.edit(
        List.of(
            new Edit.Line(
                outer.line(), outerLine, List.of(outerLine.replace(outerHead, innerHead))),
            new Edit.Line(
                inner.line(), innerLine, List.of(innerLine.replace(innerHead, outerHead)))));
  }

  /** What the only division of a line divides by, if that is the same in every iteration. */
  public static @Nullable String invariantDivisor(LoopSyntax syntax, int number) {
    MatchResult division = division(syntax, number);
    return division == null ? null : division.group(2);
  }

  /** Multiplies by the reciprocal of such a divisor, which the compiler then computes once. */
  public static @Nullable Edit reciprocal(LoopSyntax syntax, List<Integer> numbers, String one) {
    List<Edit.Line> lines = new ArrayList<>();
    for (int number : numbers) {
      String old = syntax.text.line(number);
      if (division(syntax, number) instanceof MatchResult it) {
        String product = "*%s (%s / %s)".formatted(it.group(1), one, it.group(2));
        String now = old.substring(0, it.start()) + product + old.substring(it.end());
        lines.add(new Edit.Line(number, old, List.of(now)));
      }
    }
    int longest = syntax.text.language() == SourceLanguage.FORTRAN_FIXED ? 72 : 132;
    boolean fits = lines.stream().allMatch(it -> it.now().getFirst().length() <= longest);
    return fits || !syntax.isFortran() ? syntax.file.edit(lines) : null;
  }

  /** Marks the C or C++ function that is defined on a line. */
  public static @Nullable Edit alwaysInline(UsersFile file, int number) {
    SourceText text = file.text();
    String old = text.line(number);
    if ((text.language() != SourceLanguage.C && text.language() != SourceLanguage.CPP)
        || !old.contains("(")
        || old.matches(".*(template|\\[|\\\\|#).*")) {
      return null;
    }
    // On a function that other units call, "inline" would take away its symbol.
    String keyword = old.matches("\\s*static\\s(?!.*\\binline\\b).*") ? "inline " : "";
    String now =
        indentation(old) + "__attribute__((always_inline)) " + keyword + old.stripLeading();
    return file.edit(List.of(new Edit.Line(number, old, List.of(now))));
  }

  private static @Nullable MatchResult division(LoopSyntax syntax, int number) {
    String line = syntax.text.line(number).replaceFirst(syntax.isFortran() ? "!.*" : "/[/*].*", "");
    Matcher match = DIVISOR.matcher(line);
    if (number < syntax.line()
        || number > syntax.loop.lastLine()
        || line.indexOf('/') != line.lastIndexOf('/')
        || !match.find()
        || (syntax.isFortran() && !match.group(1).isEmpty())) {
      return null;
    }
    String after = line.substring(match.end()).stripLeading();
    boolean isWhole =
        match.group(1).isEmpty()
            ? after.matches("|[-+*;),].*") && !after.matches("(->|\\*\\*).*")
            : after.startsWith(";");
    String divisor = match.group(2);
    boolean varies =
        divisor.matches(".*(\\[|->|\\(\\s*\\*|double|float).*")
            || NAME.matcher(syntax.isFortran() ? divisor.toLowerCase(Locale.ROOT) : divisor)
                .results()
                .anyMatch(it -> syntax.varies(it.group()));
    return isWhole && !varies ? match.toMatchResult() : null;
  }

  /** The head as it is written, if it lies on one line. */
  private static @Nullable String head(LoopSyntax syntax) {
    String line = syntax.text.line(syntax.line()).strip();
    int length = syntax.head().length();
    return line.regionMatches(true, 0, syntax.head(), 0, length) ? line.substring(0, length) : null;
  }

  /** Whether it starts its line, outside a macro and with no directive of its own. */
  private static boolean standsAlone(LoopSyntax syntax) {
    String above = syntax.text.line(syntax.line() - 1).strip();
    return indentation(syntax.text.line(syntax.line())).length() == syntax.loop.column() - 1
        && syntax.loop.head().line() == syntax.line()
        && !above.matches("(?i)(#\\s*pragma|_Pragma|[!c*](\\$|gcc\\$|dir\\$)).*|.*\\\\");
  }

  private static IntStream signature(LoopSyntax syntax, int declaredAt) {
    int last = declaredAt;
    while (last < Math.min(syntax.line(), declaredAt + MOST_SIGNATURE_LINES)
        && !syntax.text.line(last).contains("{")) {
      last++;
    }
    return declaredAt > 0 && !syntax.isFortran() && syntax.text.line(last).contains("{")
        ? IntStream.rangeClosed(declaredAt, last)
        : IntStream.empty();
  }

  private static String indentation(String line) {
    return line.substring(0, line.length() - line.stripLeading().length());
  }
}
