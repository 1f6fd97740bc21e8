package dev.optweave.compiler.transformed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses one function of a gcc dump. Its declarations are not shown, but tell the vectors. */
final class GimpleFunction {
  private static final Pattern BLOCK =
      Pattern.compile("(<bb \\d++>)(?: \\[(local )?count: (\\d{1,18})[^\\]]*+\\])?.*:");
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.$]*+");
  private static final Pattern VERSION = Pattern.compile("_\\d++$");

  /** gcc's own vectors, and the types of the x86 and Arm intrinsics. A pointer to one is none. */
  private static final Pattern VECTOR_DECLARATION =
      Pattern.compile(
          "(?:\\bvector\\(|\\b__m(?:64|128|256|512)|\\b__v\\d|\\b[a-z]++\\d++x\\d++_t\\b)"
              + "[^*&,;]* ([\\w.$]++)(?:\\(D\\))?[,;)]");

  private final List<Statement> statements = new ArrayList<>();
  private final Set<String> vectors = new HashSet<>();
  private long entryCount = -1;

  List<Statement> parse(List<String> lines) {
    int brace = lines.indexOf("{");
    if (brace < 1) {
      return List.of();
    }
    String signature = GimpleLine.of(lines.get(brace - 1)).text();
    statements.add(Statement.signature(signature));
    declare(signature);
    for (String raw : lines.subList(brace + 1, lines.size())) {
      GimpleLine line = GimpleLine.of(raw);
      String text = line.text();
      Matcher block = BLOCK.matcher(text);
      if (block.matches()) {
        statements.add(Statement.label(block.group(1), frequency(block)));
      } else if (statements.size() == 1) {
        declare(text);
      } else if (text.endsWith(":") && !raw.startsWith("  ")) {
        statements.add(Statement.label(text.substring(0, text.length() - 1), ""));
      } else if (isBranchOfCondition(raw, text)) {
        Statement condition = statements.removeLast();
        add(condition.text() + " " + text, condition.places());
      } else if (!text.isEmpty()) {
        // The places in a PHI are those of its arguments.
        boolean isPlaced = !text.startsWith("# ");
        add(text, isPlaced && line.place() instanceof SourceLine at ? List.of(at) : List.of());
      }
    }
    return statements;
  }

  private boolean isBranchOfCondition(String raw, String text) {
    return (raw.startsWith("    ") || text.equals("else"))
        && statements.getLast().text().startsWith("if (");
  }

  private void declare(String text) {
    for (Matcher declaration = VECTOR_DECLARATION.matcher(text); declaration.find(); ) {
      vectors.add(declaration.group(1));
    }
  }

  private void add(String text, List<SourceLine> places) {
    statements.add(new Statement(Statement.Kind.OPERATION, text, "", isVector(text), places));
  }

  private boolean isVector(String text) {
    for (Matcher name = NAME.matcher(text); !vectors.isEmpty() && name.find(); ) {
      String variable = VERSION.matcher(name.group()).replaceFirst("");
      if (vectors.contains(name.group()) || vectors.contains(variable)) {
        return true;
      }
    }
    return text.contains("MEM <vector(") && !text.contains("&MEM <vector(");
  }

  /** Local counts are guesses on a scale of the function's own; the others come from a profile. */
  private String frequency(Matcher block) {
    long count = block.group(3) == null ? 0 : Long.parseLong(block.group(3));
    entryCount = entryCount < 0 ? count : entryCount;
    long times = entryCount == 0 ? 0 : Math.round((double) count / entryCount);
    String basis = block.group(2) == null ? "profile" : "estimate";
    return times < 2 ? "" : String.format(Locale.ROOT, "%,d times a call (gcc's %s)", times, basis);
  }
}
