package dev.optweave.source.slice;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;

/**
 * A C program that ends whichever of its statements are left out. It has jumps, switches, short
 * circuits, arrays, fields, pointers, globals and recursion. Its parameters never alias.
 */
final class RandomProgram {
  /** A line, and what must stand there when it is left out. */
  record Line(String text, String without) {}

  private static final int FUNCTIONS = 3;
  private static final List<String> LOCALS = List.of("a", "b", "c", "s.x", "s.y");

  final List<Line> lines = new ArrayList<>();

  /** The index of the line that declares {@code input}, and of those that show a variable. */
  final int input;

  final List<Integer> probes = new ArrayList<>();
  private final Random random;
  private final String name;
  private int function;
  private int labels;

  /** Its names start with a prefix, and {@code PREFIXmain()} runs it. */
  RandomProgram(Random random, String prefix) {
    this.random = random;
    name = prefix;
    fixed("static unsigned %sg = 1, %sh = 2;".formatted(name, name));
    for (function = 0; function < FUNCTIONS; function++) {
      fixed("static unsigned %sf%d(unsigned a, unsigned *p, int fuel) {".formatted(name, function));
      body();
      add("return " + expression(1) + ";", "");
      fixed("return 0; }");
    }
    fixed("void %smain(void) { unsigned a = 0, z = 0, *p = &z; int fuel = 2;".formatted(name));
    input = lines.size();
    add("unsigned input = INPUT;", "unsigned input = 0;");
    add("a = input;", "");
    body();
    fixed("end: ;");
    for (String variable : List.of("a", "b", "z", name + "g")) {
      probes.add(lines.size());
      fixed("SHOW(" + variable + ");");
    }
    fixed("}");
  }

  String text(IntPredicate keeps) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      text.append(keeps.test(i) ? lines.get(i).text : lines.get(i).without).append('\n');
    }
    return text.toString();
  }

  private void body() {
    fixed("unsigned b = 3, c = 4, t[2] = {0}, *q = &c; struct pair s = {5, 6};");
    block(3, false);
    block(2, false);
  }

  private void block(int depth, boolean inLoop) {
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      switch (random.nextInt(depth > 0 ? 12 : 6)) {
        case 0, 1, 2 -> add(place() + pick(" = ", " = ", " += ") + expression(2) + ";", "");
        case 3 -> add("q = &" + pick("b", "c", "s.x", "t[1]") + ";", "");
        case 4, 5 -> call();
        case 6, 7 -> {
          add("if (" + condition() + ") {", "if (0) {");
          block(depth - 1, inLoop);
          fixed("} else {");
          block(depth - 1, inLoop);
          fixed("}");
        }
        case 8 -> {
          add("for (int i = 0; i < 3 && " + condition() + "; i++) {", "while (0) {");
          block(depth - 1, true);
          fixed("}");
        }
        case 9 -> select(depth, inLoop);
        case 10 -> {
          String leave = function == FUNCTIONS ? "goto end;" : "return " + expression(1) + ";";
          jump(inLoop ? pick("break;", "continue;", leave) : leave);
        }
        default -> {
          String label = "skip" + labels++;
          jump("goto " + label + ";");
          block(depth - 1, inLoop);
          fixed(label + ": ;");
        }
      }
    }
  }

  private void jump(String statement) {
    add("if (" + condition() + ") {", "if (0) {");
    add(statement, "");
    fixed("}");
  }

  private void select(int depth, boolean inLoop) {
    add("switch (" + expression(1) + " % 3) {", "switch (9) {");
    for (String label : List.of("case 0: ;", "case 1: ;", pick("case 2: ;", "default: ;"))) {
      fixed(label);
      block(depth - 2, inLoop);
      if (random.nextBoolean()) {
        add("break;", "");
      }
    }
    fixed("}");
  }

  private void call() {
    int callee = random.nextInt(Math.min(function + 1, FUNCTIONS));
    add("if (fuel > 0) {", "if (0) {");
    add(
        "%s%sf%d(%s, %s, fuel - 1);"
            .formatted(
                pick("", "a = ", "b = "),
                name,
                callee,
                expression(1),
                pick("p", "q", "&b", "&s.y")),
        "");
    fixed("}");
  }

  private String condition() {
    String test = expression(1) + pick(" % 2", " % 3");
    return random.nextInt(3) > 0 ? test : "(" + test + pick(" && ", " || ") + place() + "++ % 2)";
  }

  private String expression(int size) {
    return switch (random.nextInt(size == 0 ? 3 : 6)) {
      case 0 -> random.nextInt(9) + "u";
      case 1, 2 -> place();
      case 3 -> "(" + place() + " % 2 ? " + expression(size - 1) + " : " + place() + ")";
      default -> "(" + expression(size - 1) + pick(" + ", " * ", " ^ ") + place() + ")";
    };
  }

  private String place() {
    return random.nextBoolean()
        ? LOCALS.get(random.nextInt(LOCALS.size()))
        : pick("a", "b", "(*p)", "(*q)", "t[a % 2]", name + "g", name + "h");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void add(String text, String without) {
    lines.add(new Line(text, without));
  }

  private void fixed(String text) {
    add(text, text);
  }
}
