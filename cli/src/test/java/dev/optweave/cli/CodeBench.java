package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks about the program in a test's folder, and gives each row as a line of some of its fields.
 */
final class CodeBench {
  final Shell shell;
  final RecordBench bench;

  CodeBench(Path folder) {
    bench = new RecordBench(folder, folder.resolve(".cache"));
    shell = bench.shell;
  }

  /** Takes a path in the folder, and then options. */
  Outcome code(String words) {
    String[] all = ("code " + words).split(" ");
    all[1] = shell.path(all[1]).toString();
    return bench.run(all);
  }

  JsonNode json(String words) {
    Outcome outcome = code(words + " --json");
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return parse(outcome.out());
  }

  /** Paths start at the program's root. */
  List<String> rows(String words, String fields) {
    JsonNode answer = json(words);
    String root = answer.at("/program/root").asText(shell.path(words.split(" ", 2)[0]).toString());
    return answer
        .get("rows")
        .valueStream()
        .map(
            row ->
                Stream.of(fields.split(" "))
                    .map(field -> row.at("/" + field))
                    .map(
                        value ->
                            value.isArray() ? value.toString().replace("\"", "") : value.asText())
                    .collect(Collectors.joining(" "))
                    .replace(root + "/", "")
                    .replace(root, "."))
        .toList();
  }

  /** In a process of its own, for what reads the real environment. Gives its standard output. */
  String launch(String variables, String words) {
    return shell.run(
        "XDG_DATA_HOME=$PWD/data XDG_CACHE_HOME=$PWD/.cache %s '%s/bin/java' -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -cp '%s' %s %s"
            .formatted(
                variables,
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName(),
                words));
  }

  static JsonNode parse(String text) {
    try {
      return new ObjectMapper().readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
