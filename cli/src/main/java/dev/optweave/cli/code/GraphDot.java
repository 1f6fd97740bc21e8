package dev.optweave.cli.code;

import dev.optweave.cli.text.Text;
import dev.optweave.query.code.CodeAnswer;
import dev.optweave.query.slice.FlowQuery.FlowAnswer;
import dev.optweave.query.slice.FlowQuery.SourceBlock;
import dev.optweave.query.slice.FlowQuery.Successor;
import dev.optweave.source.program.Program;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** A graph in Graphviz's language. Possible calls and virtual bases are dashed. */
public final class GraphDot {
  private final Map<String, Integer> nodes = new HashMap<>();
  private final Set<String> lines = new LinkedHashSet<>();

  private GraphDot() {}

  public static String of(CodeAnswer answer) {
    GraphDot graph = new GraphDot();
    String root = answer.program().root();
    switch (answer) {
      case CodeAnswer.CodeCalls calls -> {
        for (CodeAnswer.CodeCall it : calls.rows()) {
          String callee = Objects.requireNonNullElse(it.calleeKey(), it.callee());
          graph.edge(
              graph.node(it.callerKey(), it.caller()),
              graph.node(callee, it.callee()),
              it.possible());
        }
      }
      case CodeAnswer.CodeIncludes includes -> {
        for (CodeAnswer.CodeInclude it : includes.rows()) {
          graph.edge(
              graph.node(it.file(), Program.relative(root, it.file())),
              graph.node(it.included(), Program.relative(root, it.included())),
              false);
        }
      }
      case CodeAnswer.CodeBases bases -> {
        for (CodeAnswer.CodeBase it : bases.rows()) {
          graph.edge(
              graph.node(it.name(), it.name()), graph.node(it.base(), it.base()), it.virtual());
        }
      }
      default -> throw new IllegalArgumentException("metrics and findings are no graph");
    }
    return "digraph {\n  rankdir=LR\n  node [shape=box]\n" + String.join("", graph.lines) + "}\n";
  }

  public static String of(FlowAnswer flow) {
    StringBuilder text = new StringBuilder("digraph {\n  node [shape=box]\n");
    for (SourceBlock block : flow.rows()) {
      String label =
          block.role() == SourceBlock.Role.CODE
              ? block.statements().stream()
                  .map(it -> quote(it) + "\\l")
                  .collect(Collectors.joining())
              : block.role().name().toLowerCase(Locale.ROOT);
      text.append("  %d [label=\"%s\"]\n".formatted(block.block(), label));
      for (Successor next : block.successors()) {
        String when = next.when() == null ? "" : " [label=\"" + quote(next.when()) + "\"]";
        text.append("  %d -> %d%s\n".formatted(block.block(), next.block(), when));
      }
    }
    return text + "}\n";
  }

  private static String quote(String label) {
    return Text.escape(label).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }

  private int node(String key, String label) {
    if (nodes.putIfAbsent(key, nodes.size()) == null) {
      lines.add("  " + (nodes.size() - 1) + " [label=\"" + quote(label) + "\"]\n");
    }
    return nodes.getOrDefault(key, 0);
  }

  private void edge(int from, int to, boolean dashed) {
    lines.add("  " + from + " -> " + to + (dashed ? " [style=dashed]\n" : "\n"));
  }
}
