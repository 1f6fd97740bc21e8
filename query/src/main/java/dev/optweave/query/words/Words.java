package dev.optweave.query.words;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a user typed into a search box. A text matches if it holds each word, in any case. */
public final class Words {
  private final List<String> words;

  public Words(@Nullable String typed) {
    String lower = typed == null ? "" : typed.toLowerCase(Locale.ROOT);
    words = Arrays.stream(lower.split("\\s+")).filter(word -> !word.isEmpty()).toList();
  }

  public boolean isEmpty() {
    return words.isEmpty();
  }

  public boolean match(String text) {
    String lower = words.isEmpty() ? text : text.toLowerCase(Locale.ROOT);
    for (String word : words) {
      if (!lower.contains(word)) {
        return false;
      }
    }
    return true;
  }
}
