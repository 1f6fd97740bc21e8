package dev.optweave.source.commands;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.optweave.core.InputException;
import dev.optweave.core.ResponseFiles;
import dev.optweave.core.TextLines;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads compile_commands.json, clang's "JSON Compilation Database Format". */
public final class CompilationDatabase {
  public static final String NAME = "compile_commands.json";

  /** The folders in which CMake and Meson put the objects of a target. */
  private static final Pattern TARGET =
      Pattern.compile("(.*?)CMakeFiles/([^/]+)\\.dir/|(.*?)([^/]+)\\.p/");

  // Databases that are joined from the fragments of clang's -MJ end in a comma.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private CompilationDatabase() {}

  /** Each distinct command. An entry that lacks a part is left out, with a warning. */
  public static List<CompileCommand> read(Path file, Warnings warnings) {
    Set<CompileCommand> commands = new LinkedHashSet<>();
    try (JsonParser json = JSON.createParser(Files.newInputStream(file))) {
      if (json.nextToken() != JsonToken.START_ARRAY) {
        throw new InputException(file + ": not a compilation database: it holds no JSON array");
      }
      while (json.nextToken() != JsonToken.END_ARRAY) {
        int line = json.currentTokenLocation().getLineNr();
        try {
          commands.add(entry(json, file.toAbsolutePath().resolveSibling("")));
        } catch (InvalidPathException _) {
          skip(file, line, "it names an impossible path", warnings);
        } catch (InputException e) {
          skip(file, line, String.valueOf(e.getMessage()), warnings);
        }
      }
      if (json.nextToken() != null) {
        throw new InputException(
            "%s:%d: more follows the array; join the entries into one"
                .formatted(file, json.currentTokenLocation().getLineNr()));
      }
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      String cause = e.getOriginalMessage().replaceFirst("(?s)(: | \\(|\n).*", "");
      throw new InputException(file + line + ": not valid JSON: " + cause, e);
    } catch (AccessDeniedException e) {
      throw new InputException(file + ": permission denied", e);
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e.getMessage(), e);
    }
    return List.copyOf(commands);
  }

  private static void skip(Path file, int line, String cause, Warnings warnings) {
    warnings.add("skipped compile commands", "%s:%d: skipped, as %s".formatted(file, line, cause));
  }

  private static CompileCommand entry(JsonParser json, Path home) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      json.skipChildren();
      throw new InputException("the entry is no object");
    }
    Map<String, String> fields = new HashMap<>();
    List<String> words = new ArrayList<>();
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      if (json.nextToken() == JsonToken.VALUE_STRING) {
        fields.put(name, json.getText());
      } else if (name.equals("arguments") && json.currentToken() == JsonToken.START_ARRAY) {
        while (json.nextToken() != JsonToken.END_ARRAY) {
          words.add(json.getText());
          json.skipChildren();
        }
      } else {
        json.skipChildren();
      }
    }
    if (words.isEmpty()) {
      words = ResponseFiles.split(TextLines.plain(fields.getOrDefault("command", "")));
    }
    String source = fields.getOrDefault("file", "");
    if (source.isEmpty() || words.isEmpty()) {
      throw new InputException("it has no " + (source.isEmpty() ? "file" : "command or arguments"));
    }
    Path directory = tidy(home.resolve(fields.getOrDefault("directory", "")));
    List<String> arguments = List.copyOf(ResponseFiles.expand(words, directory));
    int named = arguments.lastIndexOf("-o") + 1;
    String output =
        named > 0 && named < arguments.size()
            ? arguments.get(named)
            : fields.getOrDefault("output", "");
    return new CompileCommand(
        tidy(directory.resolve(source)), directory, arguments, target(directory, output));
  }

  /** Without "." and "..", unless a link makes that another file. */
  private static Path tidy(Path path) {
    Path normal = path.normalize();
    return normal.equals(path) || normal.toFile().exists() || !path.toFile().exists()
        ? normal
        : path;
  }

  private static String target(Path directory, String output) {
    Matcher matcher = TARGET.matcher(output);
    if (!matcher.lookingAt()) {
      return "";
    }
    int first = matcher.group(1) != null ? 1 : 3;
    return directory
        .resolve(matcher.group(first) + matcher.group(first + 1))
        .normalize()
        .toString();
  }
}
