package dev.optweave.query.classes;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.query.words.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The classes that are asked for and their bases, as a tree that is all open. A class stands under
 * each of its bases, and has its own derived classes only where it comes first.
 */
final class ClassTree {
  record Node(ClassType type, int level, boolean hasChildren, boolean virtual) {}

  final List<Node> nodes = new ArrayList<>();

  /** With the objects of derived classes. */
  final Map<String, ClassUse> uses;

  final int matches;
  private final Map<String, List<ClassType>> derived = new HashMap<>();
  private final Set<String> listed = new HashSet<>();

  ClassTree(ClassSource hierarchy, Map<String, ClassUse> uses, Words words, boolean system) {
    this.uses = uses;
    Deque<ClassType> waiting = new ArrayDeque<>();
    for (ClassType type : hierarchy.classes().values()) {
      if ((system || !hierarchy.isSystem(type)) && words.match(type.name())) {
        waiting.add(type);
      }
    }
    matches = waiting.size();
    Set<String> kept = new HashSet<>();
    while (!waiting.isEmpty()) {
      ClassType type = waiting.removeFirst();
      if (kept.add(type.name())) {
        type.bases()
            .forEach(
                base -> waiting.add(Objects.requireNonNull(hierarchy.classes().get(base.name()))));
      }
    }
    List<ClassType> shown =
        hierarchy.classes().values().stream()
            .filter(it -> kept.contains(it.name()))
            .sorted(
                Comparator.comparingLong(
                    it -> uses.get(it.name()) instanceof ClassUse use ? -use.nanos() : 1))
            .toList();
    for (ClassType type : shown) {
      type.bases()
          .forEach(base -> derived.computeIfAbsent(base.name(), _ -> new ArrayList<>()).add(type));
    }
    shown.stream().filter(it -> it.bases().isEmpty()).forEach(this::addTree);
    // Unlike classes of one name, or damage, can make a circle, which has no root.
    for (ClassType type : shown) {
      if (!listed.contains(type.name())) {
        addTree(type);
      }
    }
  }

  private void addTree(ClassType root) {
    Deque<Node> waiting = new ArrayDeque<>(List.of(new Node(root, 0, false, false)));
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      String name = node.type.name();
      List<ClassType> children =
          listed.add(name) ? derived.getOrDefault(name, List.of()) : List.of();
      nodes.add(new Node(node.type, node.level, !children.isEmpty(), node.virtual));
      for (ClassType child : children.reversed()) {
        boolean virtual = child.bases().contains(new ClassType.Base(name, true));
        waiting.push(new Node(child, node.level + 1, false, virtual));
      }
    }
  }
}
