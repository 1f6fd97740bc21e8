package dev.optweave.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Leads a scanner through {@code #if} groups without knowing which macros were defined.
 *
 * <p>Every branch is scanned from the state at the {@code #if}, so branches need not balance their
 * braces. After the group the scan goes on from one branch: the first whose condition can be true,
 * given what was assumed before. Thus {@code #ifdef A} and a later {@code #ifndef A} agree.
 */
final class Conditionals<S> {
  /** A scanner whose state is an immutable value. */
  interface Scanner<S> {
    S state();

    void resume(S state);

    /** Ends the open loops that began at the offset or later: their branch is left for good. */
    void abandon(int from);
  }

  private static final class Group<S> {
    final S before;
    @Nullable S after;
    int branchStart;
    boolean following;
    boolean dead;

    /** Whether the remaining branches are compiled in no configuration. */
    boolean settled;

    Group(S before, boolean settled) {
      this.before = before;
      this.settled = settled;
    }
  }

  private final Scanner<S> scanner;
  private final Deque<Group<S>> open = new ArrayDeque<>();
  private final Map<String, Boolean> assumed = new HashMap<>();

  Conditionals(Scanner<S> scanner) {
    this.scanner = scanner;
  }

  /** Whether the text here is never compiled, as under {@code #if 0}. */
  boolean isDead() {
    return !open.isEmpty() && open.element().dead;
  }

  /** Takes any directive, without its {@code #} and comments. */
  void accept(String directive, int offset) {
    String text = directive.strip();
    int nameEnd = 0;
    while (nameEnd < text.length() && Character.isLetter(text.charAt(nameEnd))) {
      nameEnd++;
    }
    String name = text.substring(0, nameEnd);
    String rest = text.substring(nameEnd);
    switch (name) {
      case "if", "ifdef", "ifndef" -> {
        open.push(new Group<>(scanner.state(), isDead()));
        enter(condition(name, rest), offset);
      }
      case "elif", "elifdef", "elifndef", "else" -> {
        if (!open.isEmpty()) {
          leave(open.element());
          enter(name.equals("else") ? "1" : condition(name, rest), offset);
        }
      }
      case "endif" -> close();
      default -> {}
    }
  }

  /** Closes the groups that the file left open. */
  void finish() {
    while (!open.isEmpty()) {
      close();
    }
  }

  private void close() {
    Group<S> group = open.poll();
    if (group != null) {
      leave(group);
      scanner.resume(group.after != null ? group.after : group.before);
    }
  }

  private void enter(String condition, int offset) {
    Group<S> group = open.element();
    group.branchStart = offset;
    group.dead = group.settled || condition.equals("0") || condition.equals("false");
    group.settled |= condition.equals("1") || condition.equals("true");
    group.following = !group.dead && group.after == null && assume(condition);
    scanner.resume(group.before);
  }

  private void leave(Group<S> group) {
    if (group.following) {
      group.after = scanner.state();
    } else {
      scanner.abandon(group.branchStart);
    }
  }

  private boolean assume(String condition) {
    boolean wanted = !condition.startsWith("!");
    return assumed.computeIfAbsent(wanted ? condition : condition.substring(1), _ -> wanted)
        == wanted;
  }

  /** The same for {@code #ifndef A} and {@code #if !defined(A)}. */
  private static String condition(String name, String rest) {
    StringBuilder text = new StringBuilder();
    if (name.endsWith("def")) {
      text.append(name.endsWith("ndef") ? "!defined" : "defined");
    }
    for (int i = 0; i < rest.length(); i++) {
      char c = rest.charAt(i);
      if (c > ' ' && c != '(' && c != ')') {
        text.append(c);
      }
    }
    return text.toString();
  }
}
