package dev.optweave.source;

import java.nio.file.Path;
import java.util.List;

/** The loops of a text, each as its kind, its lines and its parent's line. */
final class Outline {
  private Outline() {}

  static SourceLoops loops(String name, String code) {
    return new SourceText(Path.of(name), code).loops();
  }

  static List<String> of(String name, String code) {
    List<SourceLoop> all = loops(name, code).all();
    return all.stream()
        .map(
            loop ->
                "%s %d-%d".formatted(loop.kind(), loop.line(), loop.lastLine())
                    + (loop.parent() < 0 ? "" : " in " + all.get(loop.parent()).line()))
        .toList();
  }
}
