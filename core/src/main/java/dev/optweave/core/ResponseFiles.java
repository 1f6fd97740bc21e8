package dev.optweave.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces each "@file" by the words in that file, as gcc does. */
public final class ResponseFiles {
  /** gcc's own limit, which ends a file that names itself. */
  private static final int MOST_FILES = 2000;

  /** In all. A large file that names itself would else be read that often. */
  private static final int MOST_BYTES = 64 << 20;

  private ResponseFiles() {}

  public static List<String> expand(List<String> words, Path directory) {
    List<String> expanded = new ArrayList<>();
    Deque<String> left = new ArrayDeque<>(words);
    int files = 0;
    int room = MOST_BYTES;
    while (!left.isEmpty()) {
      String word = left.remove();
      String text =
          word.startsWith("@") && files++ < MOST_FILES
              ? read(directory, word.substring(1), room)
              : null;
      if (text == null) {
        expanded.add(word);
      } else {
        room -= text.length();
        split(text).reversed().forEach(left::push);
      }
    }
    return expanded;
  }

  // A pipe is left for the compiler to read.
  private static @Nullable String read(Path directory, String name, int room) {
    try {
      Path file = directory.resolve(name);
      boolean isOurs = name.startsWith("/dev/") || name.startsWith("/proc/");
      return !isOurs && Files.isRegularFile(file) && Files.size(file) <= room
          ? new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "")
          : null;
    } catch (IOException | InvalidPathException _) {
      return null;
    }
  }

  public static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    boolean escaped = false;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!escaped && quote == 0 && " \t\n\r\f".indexOf(c) >= 0) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      }
      inWord = true;
      if (escaped) {
        word.append(c);
        escaped = false;
      } else if (c == '\\') {
        escaped = true;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (c == quote) {
        quote = 0;
      } else {
        word.append(c);
      }
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }
}
