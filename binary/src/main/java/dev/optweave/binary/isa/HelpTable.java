package dev.optweave.binary.isa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sentences about instructions, a row for each family of mnemonics, from a resource file.
 *
 * <p>After a line {@code [section]} or {@code [section extension]}, each row is a regular
 * expression and a sentence; the first row that fits counts. After a line <code>{list}</code>, each
 * row is keys joined by "|" and a phrase. In a sentence, <code>{list 2}</code> is the phrase for
 * what group 2 matched, and a row doesn't fit if there is none. An empty group has the key "-".
 * <code>{data}
 * </code> is "integers" or "floats", and <code>{lanes}</code> marks a packed operation as such.
 */
public final class HelpTable {
  /** The extension is null where the table leaves it to the decoder. */
  public record Entry(String sentence, @Nullable String extension) {}

  private record Row(Pattern mnemonics, String template, @Nullable String extension) {}

  private static final Pattern PHRASE = Pattern.compile("\\{(\\w+) (\\d)}");

  private final Map<String, List<Row>> sections = new HashMap<>();
  private final Map<String, String> phrases = new HashMap<>();

  /** Reads the help.txt that lies beside a class. */
  public HelpTable(Class<?> owner) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream("help.txt"))) {
      parse(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void parse(String text) {
    String[] heading = {""};
    boolean inList = false;
    for (String line : text.lines().filter(l -> !l.isBlank() && !l.startsWith("#")).toList()) {
      if (line.matches("\\[[^\\]]+]|\\{\\w+}")) {
        inList = line.startsWith("{");
        heading = line.substring(1, line.length() - 1).split(" ", 2);
        continue;
      }
      String[] cells = line.split(" +", 2);
      String words = cells.length > 1 ? cells[1] : "";
      if (inList) {
        for (String key : cells[0].split("\\|", -1)) {
          phrases.put(heading[0] + " " + key, words);
        }
      } else {
        Row row = new Row(Pattern.compile(cells[0]), words, heading.length > 1 ? heading[1] : null);
        sections.computeIfAbsent(heading[0], _ -> new ArrayList<>()).add(row);
      }
    }
  }

  /** The first entry for a mnemonic in the sections, which are tried in order, or null. */
  public @Nullable Entry find(String mnemonic, Operation operation, List<String> sectionNames) {
    for (String section : sectionNames) {
      for (Row row : sections.getOrDefault(section, List.of())) {
        Matcher groups = row.mnemonics().matcher(mnemonic);
        String text = groups.matches() ? withPhrases(row.template(), groups) : null;
        if (text != null) {
          return new Entry(finish(text, operation), row.extension());
        }
      }
    }
    return null;
  }

  /** A sentence with the phrase for a key of the list "clause" added at its end. */
  public String withClause(String sentence, String key) {
    String clause = Objects.requireNonNull(phrases.get("clause " + key), key);
    return sentence.substring(0, sentence.length() - 1) + clause + ".";
  }

  /** What can be said of an instruction that has no entry. */
  public static String undescribed(Operation operation) {
    String kind = operation.category().name().toLowerCase(Locale.ROOT).replace('_', '-');
    return operation.category() == Operation.Category.OTHER
        ? "There is no description of this instruction."
        : "There is no description of this instruction; its class is " + kind + ".";
  }

  private @Nullable String withPhrases(String template, Matcher groups) {
    StringBuilder text = new StringBuilder();
    Matcher reference = PHRASE.matcher(template);
    while (reference.find()) {
      String key = groups.group(Integer.parseInt(reference.group(2)));
      String phrase =
          phrases.get(reference.group(1) + " " + (key == null || key.isEmpty() ? "-" : key));
      if (phrase == null) {
        return null;
      }
      reference.appendReplacement(text, Matcher.quoteReplacement(phrase));
    }
    return reference.appendTail(text).toString();
  }

  /** Empty phrases leave spaces behind. */
  private static String finish(String text, Operation operation) {
    String sentence =
        text.replace("{data}", operation.floatingPoint() ? "floats" : "integers")
            .replace("{lanes}", operation.packed() ? "in each lane" : "")
            .replaceAll(" +(?=[ ,;.])", "")
            .strip();
    return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1);
  }
}
