package dev.optweave.compiler.transformed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A module of LLVM IR as text. */
final class LlvmIr implements Dialect {
  private static final Pattern SYMBOL = Pattern.compile("@(?:\"([^\"]*+)\"|([-\\w$.]++))\\(");
  private static final Pattern LABEL = Pattern.compile("(\"[^\"]*+\"|[-\\w$.]++):\\s*+(?:; (.*))?");
  private static final Pattern VECTOR_TYPE = Pattern.compile("<(?:vscale x )?\\d++ x ");

  /** Calls that make no code. */
  private static final List<String> MARKERS =
      List.of("dbg.", "lifetime.", "experimental.noalias.scope.decl");

  /**
   * A string, which stays; or metadata, an attribute group or a word that tells a reader little.
   */
  private static final Pattern NOISE =
      Pattern.compile(
          "(\"[^\"]*+\")|,? ![A-Za-z][\\w.]*+ !\\d++| #\\d++"
              + "| (?:noundef|nocapture|dso_local|(?:local_)?unnamed_addr)(?![\\w.])"
              + "| dereferenceable(?:_or_null)?\\(\\d++\\)");

  private final Locations locations = new Locations();
  private int lastNodeUsed = -1;

  static boolean recognises(String line) {
    return line.startsWith("; ModuleID = ") || line.startsWith("source_filename = \"");
  }

  @Override
  public Form form() {
    return Form.LLVM_IR;
  }

  @Override
  public @Nullable String functionAt(String line) {
    if (!line.startsWith("define ")) {
      return null;
    }
    Matcher symbol = SYMBOL.matcher(line);
    if (!symbol.find()) {
      return null;
    }
    // A first byte of 1 marks a name that was given with asm().
    return symbol.group(1) == null
        ? symbol.group(2)
        : Locations.unescape(symbol.group(1)).replace("\1", "");
  }

  @Override
  public boolean keeps(String line) {
    lastNodeUsed = Math.max(lastNodeUsed, location(line));
    String text = line.stripLeading();
    return !text.isEmpty() && !text.startsWith("#dbg_") && !text.startsWith(";") && !isMarker(text);
  }

  @Override
  public void readOutside(String line) {
    locations.read(line);
  }

  @Override
  public boolean awaitsMore() {
    return lastNodeUsed > locations.lastNode();
  }

  @Override
  public List<Statement> parse(List<String> lines) {
    List<Statement> statements = new ArrayList<>();
    Map<Integer, List<SourceLine>> chains = new HashMap<>();
    ShortNames names = new ShortNames(lines);
    statements.add(Statement.signature(withoutNoise(lines.getFirst()).replaceFirst(" \\{$", "")));
    for (int i = 1; i < lines.size(); i++) {
      Matcher label = LABEL.matcher(lines.get(i));
      if (label.matches()) {
        String note = label.group(2) == null ? "" : label.group(2).replace("preds = ", "from ");
        statements.add(Statement.label(names.in("%" + label.group(1)), names.in(note)));
        continue;
      }
      StringBuilder whole = new StringBuilder(lines.get(i).strip());
      while (i + 1 < lines.size() && continues(lines.get(i + 1))) {
        whole.append(' ').append(lines.get(++i).strip());
      }
      String text = names.in(withoutNoise(whole.toString()));
      List<SourceLine> places = chains.computeIfAbsent(location(lines.get(i)), locations::chain);
      boolean isVector = VECTOR_TYPE.matcher(text).find();
      statements.add(new Statement(Statement.Kind.OPERATION, text, "", isVector, places));
    }
    return statements;
  }

  /**
   * The cases of a switch and the clauses of an invoke or a landing pad have lines of their own.
   */
  private static boolean continues(String line) {
    return line.startsWith("    ") || line.startsWith("  ]");
  }

  private static boolean isMarker(String text) {
    String call = "call void @llvm.";
    int at = text.startsWith("tail ") ? "tail ".length() : 0;
    return text.startsWith(call, at)
        && MARKERS.stream().anyMatch(name -> text.startsWith(name, at + call.length()));
  }

  private static int location(String line) {
    return Locations.numberAfter(line, ", !dbg !", line.lastIndexOf('"'));
  }

  private static String withoutNoise(String text) {
    return NOISE.matcher(text).replaceAll("$1");
  }
}
