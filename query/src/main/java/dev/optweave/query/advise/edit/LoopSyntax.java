package dev.optweave.query.advise.edit;

import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceLoops;
import dev.optweave.source.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a loop, read by their looks alone. It errs on the side of doubt: what it
 * doesn't understand makes the loop not plain, and then nothing is said of its dependences.
 */
public final class LoopSyntax {
  /** An element of an array. The subscript is without blanks, and with its brackets. */
  public record Element(String array, String subscript) {}

  private static final int MOST_LINES = 200;
  private static final int MOST_CHARACTERS = 20_000;
  private static final Pattern C_NOISE =
      Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*+|\"[^\"\n]*+\"|(?m:^\\s*+#[^\n]*+)");
  private static final Pattern FORTRAN_NOISE = Pattern.compile("![^\n]*+|'[^'\n]*+'");
  private static final Pattern C_COUNTER =
      Pattern.compile("for\\s*+\\([^;=,]*?(\\w++)\\s*+=[^;,]*+;\\s*+\\1\\s*+[<>][^;]*+;[^;,]*+");
  private static final Pattern RANGE_VARIABLE =
      Pattern.compile("^for[^;]*?(\\w++)\\s*+:(?!:)[^;]*+$");
  private static final Pattern FORTRAN_COUNTER = Pattern.compile("do\\s++(\\w++)\\s*+=.*");
  private static final Pattern ARRAY =
      Pattern.compile("(?<![\\w.>%])[A-Za-z_][\\w.%>-]*?(?=[\\[(])");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([^=]*?)\\s*+([-+*/]?)=(?!=)(.*)");
  private static final Pattern DECLARATION = Pattern.compile("[\\w:<> ]*[\\w>][ *&]++(\\w++)");
  private static final Pattern CONDITION = Pattern.compile("(else\\b\\s*+)?(if\\s*+(?=\\())?");

  final UsersFile file;
  final SourceText text;
  final SourceLoop loop;
  private final String head;
  private final String body;
  private final List<Element> written = new ArrayList<>();
  private final Set<String> locals = new HashSet<>();
  private final Set<String> assigned = new HashSet<>();
  private final Map<String, String> sums = new TreeMap<>();
  private final Map<String, Integer> usesInSums = new HashMap<>();
  private boolean isPlain = true;

  private LoopSyntax(UsersFile file, SourceLoop loop) {
    this.file = file;
    text = file.text();
    this.loop = loop;
    String all = statementText();
    int end = isFortran() ? all.indexOf('\n') : closing(all, all.indexOf('(')) + 1;
    head = all.substring(0, Math.max(0, end)).strip();
    body = all.substring(Math.max(0, end));
    RANGE_VARIABLE.matcher(head).results().forEach(it -> locals.add(it.group(1)));
    for (String statement : body.split(isFortran() ? "[;\n]" : "[;{}]", -1)) {
      read(statement.strip());
    }
    sums.keySet()
        .removeIf(it -> locals.contains(it) || count(it, body) != usesInSums.getOrDefault(it, 0));
  }

  /** The for or do loop that starts on a line, if it is of a modest size. */
  public static @Nullable LoopSyntax at(UsersFile file, int line, int column) {
    SourceLoops loops = file.text().loops();
    int index = loops.innermostAt(line, column);
    return index < 0 || loops.all().get(index).line() != line
        ? null
        : of(file, loops.all().get(index));
  }

  private static @Nullable LoopSyntax of(UsersFile file, SourceLoop loop) {
    SourceText text = file.text();
    boolean isModest =
        loop.lastLine() - loop.line() < MOST_LINES
            && IntStream.rangeClosed(loop.line(), loop.lastLine())
                    .map(line -> text.line(line).length())
                    .sum()
                < MOST_CHARACTERS;
    return isModest && loop.kind() != SourceLoop.Kind.MACRO ? new LoopSyntax(file, loop) : null;
  }

  public @Nullable LoopSyntax parent() {
    return loop.parent() < 0 ? null : of(file, text.loops().all().get(loop.parent()));
  }

  public int line() {
    return loop.line();
  }

  public boolean isFortran() {
    return text.language().isFortran();
  }

  /** The variable that a counted loop steps. */
  public @Nullable String counter() {
    Matcher match = (isFortran() ? FORTRAN_COUNTER : C_COUNTER).matcher(head);
    return match.matches() ? match.group(1) : null;
  }

  /** The variables that are only added to or multiplied, each with its operator. */
  public Map<String, String> sums() {
    return sums;
  }

  /** Whether it is a counted loop that changes nothing but its sums and its own variables. */
  public boolean onlySums() {
    return isIndependent()
        && written.isEmpty()
        && !sums.isEmpty()
        && head.matches("(?s)(for|do\\s++\\w++\\s*+=).*");
  }

  /** Whether a variable from outside is compared, and set to what won. */
  public boolean seeksExtreme() {
    String compared =
        "(?s).*([<>]=?\\s*+NAME\\b|\\bNAME\\s*+[<>]|(min|max)\\w?\\s*+\\([^;\\n]*\\bNAME\\b).*";
    return isPlain
        && assigned.stream()
            .filter(it -> !locals.contains(it) && !sums.containsKey(it))
            .anyMatch(it -> written.isEmpty() && body.matches(compared.replace("NAME", it)));
  }

  public boolean leavesEarly() {
    return count(isFortran() ? "(?:exit|return|go ?to|stop)" : "(?:return|goto|throw)", body) > 0
        || (!isFortran() && count("break", body) > 0 && count("switch", body) == 0);
  }

  /** Whether iterations could depend on one another only through sums or overlapping arrays. */
  public boolean isIndependent() {
    return isPlain
        && !readsOtherElements()
        && assigned.stream().allMatch(it -> locals.contains(it) || sums.containsKey(it))
        && written.stream().noneMatch(this::isIndirect);
  }

  /** Whether an array that it writes is also used at another subscript. */
  public boolean readsOtherElements() {
    return elements().stream()
        .anyMatch(
            one -> written.stream().anyMatch(it -> it.array.equals(one.array) && !it.equals(one)));
  }

  /** How many different elements jump by a row or more when a counter steps. */
  public int stridedBy(String counter) {
    return (int)
        elements().stream()
            .distinct()
            .filter(it -> count(counter, it.subscript) > 0 && !isFastest(counter, it.subscript))
            .count();
  }

  /** Whether some element takes its neighbour when a counter steps. */
  public boolean isFastestIn(String counter) {
    return elements().stream()
        .anyMatch(it -> count(counter, it.subscript) > 0 && isFastest(counter, it.subscript));
  }

  List<Element> written() {
    return written;
  }

  String head() {
    return head;
  }

  public boolean mentions(String name) {
    return count(Pattern.quote(name), body) > 0;
  }

  /** Whether a variable may differ from one iteration to the next. */
  boolean varies(String name) {
    return !isPlain || assigned.contains(name) || name.equals(counter()) || counter() == null;
  }

  static int count(String word, String text) {
    return (int) Pattern.compile("(?<![\\w.])" + word + "\\b").matcher(text).results().count();
  }

  /** The index of the bracket that closes the one at an index, or -1. */
  static int closing(String text, int open) {
    for (int at = Math.max(0, open), depth = 0; open >= 0 && at < text.length(); at++) {
      char c = text.charAt(at);
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }

  private String statementText() {
    StringBuilder all = new StringBuilder();
    for (int line = loop.line(); line <= loop.lastLine(); line++) {
      String whole = text.line(line);
      int end =
          line == loop.lastLine() ? Math.min(whole.length(), loop.lastColumn()) : whole.length();
      int start = line == loop.line() ? Math.min(end, loop.column() - 1) : 0;
      boolean isFixed = text.language() == SourceLanguage.FORTRAN_FIXED && line > loop.line();
      if (isFixed && whole.matches(" {5}[^ 0].*")) {
        all.setLength(all.length() - 1);
        start = 6;
      }
      all.append(
          isFixed && whole.matches("[cC*].*") ? "" : whole.substring(Math.min(start, end), end));
      all.append('\n');
    }
    String bare = (isFortran() ? FORTRAN_NOISE : C_NOISE).matcher(all).replaceAll(" ");
    return isFortran() ? bare.replaceAll("&\\s*+&?", "").toLowerCase(Locale.ROOT) : bare;
  }

  private void read(String whole) {
    Matcher condition = CONDITION.matcher(whole);
    int start = condition.lookingAt() ? condition.end() : 0;
    String statement =
        whole.substring(condition.group(2) == null ? start : closing(whole, start) + 1).strip();
    Matcher assignment = ASSIGNMENT.matcher(statement);
    if (statement.matches("|then|end ?(do|if).*|\\d+\\s+continue")) {
      return;
    } else if (!assignment.matches() || statement.matches("(?s).*(\\+\\+|--).*")) {
      isPlain = false;
      return;
    }
    String target = assignment.group(1);
    String value = assignment.group(3).strip();
    Matcher declaration = DECLARATION.matcher(target);
    isPlain &= !value.matches("(?s).*[^=!<>/]=[^=].*");
    if (target.matches("\\w+")) {
      assigned.add(target);
      readSum(target, assignment.group(2), value);
    } else if (!isFortran() && declaration.matches()) {
      locals.add(declaration.group(1));
      assigned.add(declaration.group(1));
      // It may point into an array, and be written through.
      isPlain &= !target.matches("(?s).*[*&].*") || target.contains("const");
    } else if (ARRAY.matcher(target.replace(" ", "")).lookingAt()) {
      written.addAll(elementsIn(target).stream().limit(1).toList());
    } else {
      isPlain = false;
    }
  }

  private void readSum(String name, String operator, String value) {
    Matcher spelt = Pattern.compile("(?s)" + name + "\\s*+([-+])(.*)").matcher(value);
    String sign = !operator.isEmpty() ? operator : spelt.matches() ? spelt.group(1) : "/";
    if (!sign.equals("/")) {
      String kind = sign.equals("*") ? "*" : "+";
      // With a second kind of operator, the uses no longer add up, and it is no sum.
      if (sums.computeIfAbsent(name, _ -> kind).equals(kind)) {
        usesInSums.merge(name, operator.isEmpty() ? 2 : 1, Integer::sum);
      }
    }
  }

  private List<Element> elements() {
    return elementsIn(body);
  }

  private static List<Element> elementsIn(String code) {
    String tight = code.replaceAll("\\s+(?=[\\[(])", "").replaceAll("-(?!>)", " - ");
    List<Element> found = new ArrayList<>();
    for (MatchResult array : ARRAY.matcher(tight).results().toList()) {
      int end = closing(tight, array.end()) + 1;
      while (end > 0 && tight.startsWith("[", end)) {
        end = closing(tight, end) + 1;
      }
      if (end > 0 && !array.group().matches("if|while|for|switch")) {
        found.add(
            new Element(array.group(), tight.substring(array.end(), end).replaceAll("\\s", "")));
      }
    }
    return found;
  }

  /** Two iterations may write one element if its subscript is loaded, or computed in the loop. */
  private boolean isIndirect(Element element) {
    return !elementsIn(element.subscript).isEmpty()
        || element.subscript.matches(".*[%/&>].*")
        || assigned.stream().anyMatch(it -> count(it, element.subscript) > 0);
  }

  /** Fortran's first subscript runs fastest, and C's last, where nothing multiplies it. */
  private boolean isFastest(String counter, String subscript) {
    String inner = subscript.substring(1, subscript.length() - 1);
    List<String> parts = List.of(inner.split(",|]\\[", -1));
    String fastest = isFortran() ? parts.getFirst() : parts.getLast();
    String terms = fastest.replaceAll("\\([^()]*+\\)\\*|\\*\\([^()]*+\\)", "*");
    return count("(?<!\\*)" + counter + "(?!\\*)", terms) == count(counter, subscript);
  }
}
