package dev.optweave.query.cost;

import dev.optweave.query.words.Words;
import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.cost.CallTree.Node;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** Tells which frames have the typed words in their name or module. For use by one thread. */
final class FrameSearch {
  private final Words words;
  private final BitSet tested = new BitSet();
  private final BitSet matching = new BitSet();

  FrameSearch(String typed) {
    words = new Words(typed);
  }

  boolean isEmpty() {
    return words.isEmpty();
  }

  boolean matches(Node node) {
    if (words.isEmpty() || !(node.frame() instanceof CallFrame frame)) {
      return false;
    }
    if (!tested.get(frame.id())) {
      tested.set(frame.id());
      matching.set(frame.id(), words.match(frame.name() + " " + frame.image().name()));
    }
    return matching.get(frame.id());
  }

  /** The weight of the samples with a matching frame, each counted once. */
  long weightIn(Node topDown, int event) {
    long weight = 0;
    Deque<Node> pending = new ArrayDeque<>(topDown.children());
    while (!words.isEmpty() && !pending.isEmpty()) {
      Node node = pending.pop();
      if (matches(node)) {
        weight += node.cost().total(event);
      } else {
        pending.addAll(node.children());
      }
    }
    return weight;
  }
}
