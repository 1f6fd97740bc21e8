package dev.optweave.weave;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.optweave.core.InputException;
import dev.optweave.core.TextLines;
import dev.optweave.core.names.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads and prints JSON files that people edit and keep in version control. */
public final class EditedJson {
  public static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          .build();

  private static final Pattern CONFLICT = Pattern.compile("(<{7}|={7}|>{7})( .*)?");

  /** Where the parser's messages turn from the input to the parser's own settings. */
  private static final Pattern JARGON =
      Pattern.compile("(?s)(\\s*\\([^(]*(\\[Source|Feature).*|: enable `.*|, from `[^)]*)");

  private EditedJson() {}

  public static String decode(Path file, byte[] bytes) {
    long line = TextLines.firstUndecodable(bytes);
    if (line > 0) {
      throw damaged(file, line, "the text is not UTF-8");
    }
    return TextLines.decode(bytes);
  }

  public static JsonNode tree(Path file, String text) {
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (CONFLICT.matcher(lines.get(i)).matches()) {
        throw new InputException(
            "%s:%d: holds the markers of a merge conflict; resolve it in an editor"
                .formatted(file, i + 1));
      }
    }
    try (JsonParser parser = MAPPER.createParser(text)) {
      try {
        JsonNode root = MAPPER.readTree(parser);
        if (parser.nextToken() != null) {
          throw damaged(file, parser.currentLocation().getLineNr(), "more follows the last brace");
        }
        return root;
      } catch (JsonProcessingException e) {
        String cause = JARGON.matcher(e.getOriginalMessage()).replaceAll("");
        throw damaged(file, parser.currentLocation().getLineNr(), "not JSON: " + cause);
      } catch (NumberFormatException _) {
        throw damaged(file, parser.currentLocation().getLineNr(), "a number is out of range");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String print(ObjectNode root, String lineEnd) {
    DefaultIndenter indenter = new DefaultIndenter("  ", lineEnd);
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    try {
      return MAPPER.writer(layout).writeValueAsString(root) + lineEnd;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static int lineOf(String text, JsonPointer at) {
    try (JsonParser parser = MAPPER.createParser(text)) {
      while (parser.nextToken() != null) {
        if (parser.getParsingContext().pathAsPointer().equals(at)) {
          return parser.currentTokenLocation().getLineNr();
        }
      }
      return 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static InputException damaged(Path file, long line, String cause) {
    String brief = Names.elide(cause.replaceAll("\\p{Cntrl}", " "), 200);
    return new InputException("%s:%d: %s; repair the file".formatted(file, line, brief));
  }
}
