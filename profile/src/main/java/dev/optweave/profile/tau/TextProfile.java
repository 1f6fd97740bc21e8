package dev.optweave.profile.tau;

import dev.optweave.core.InputException;
import dev.optweave.core.TextLines;
import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.Metric;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** One file profile.NODE.CONTEXT.THREAD, which holds one metric of one thread. */
final class TextProfile {
  private static final Pattern HEADER =
      Pattern.compile("\\x{feff}?\\s*(\\d{1,9}) templated_functions(?:_MULTI_(.*)|_(.*))?");
  private static final Pattern USER_EVENTS = Pattern.compile("(\\d{1,9}) userevents");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final String GROUP = " GROUP=\"";

  private final Path file;
  private final TextLines lines;
  private final Collector collector;
  private final Collector.ThreadProfile thread;
  private int lineNumber;

  private TextProfile(Path file, Reader text, Collector collector, Collector.ThreadProfile thread) {
    this.file = file;
    this.lines = new TextLines(text);
    this.collector = collector;
    this.thread = thread;
  }

  /** Metadata and user events repeat for each metric, so only a thread's first file gives them. */
  static void read(
      Path file,
      Collector collector,
      Collector.ThreadProfile thread,
      boolean isFirst,
      Warnings warnings) {
    try (Reader text = new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8)) {
      new TextProfile(file, text, collector, thread).read(isFirst, warnings);
    } catch (IOException e) {
      throw new InputException(file + ": can't be read: " + e.getMessage(), e);
    }
  }

  private void read(boolean isFirst, Warnings warnings) throws IOException {
    if (!(next() instanceof String first
        && TextLines.match(HEADER, first) instanceof MatchResult header)) {
      throw error("a TAU profile starts with its number of templated_functions");
    }
    String named = header.group(2) != null ? header.group(2) : header.group(3);
    Metric metric = named == null ? Metric.TIME : Collector.metric(named);
    if (!thread.measured(metric)) {
      throw error("another folder holds " + metric.name() + " for this thread too");
    }
    String headings = next();
    if (isFirst && headings != null && headings.contains("<metadata>")) {
      readMetadata(headings.substring(headings.indexOf("<metadata>")), warnings);
    }
    int timers = 0;
    String line = next();
    for (; line != null && line.startsWith("\""); line = next(), timers++) {
      readTimer(line, metric);
    }
    requireCount("timers", header, timers);
    if (line == null) {
      throw error("is cut off after its timers");
    } else if (isFirst) {
      readUserEvents();
    }
  }

  private void readTimer(String line, Metric metric) {
    int group = line.lastIndexOf(GROUP);
    String row = group < 0 ? line : line.substring(0, group);
    String groups = group < 0 ? "" : line.substring(group + GROUP.length()).replace("\"", "");
    double[] numbers = numbers(row, 4);
    thread.cost(collector.define(name(row), groups), metric, numbers[0], numbers[2], numbers[3]);
  }

  private void readUserEvents() throws IOException {
    MatchResult header = null;
    int events = 0;
    for (String line = next(); line != null; line = next()) {
      if (header == null) {
        header = TextLines.match(USER_EVENTS, line);
      } else if (line.startsWith("\"")) {
        double[] numbers = numbers(line, 5);
        thread.userEvent(name(line), numbers[0], numbers[3]);
        events++;
      }
    }
    if (header != null) {
      requireCount("user events", header, events);
    }
  }

  private void readMetadata(String xml, Warnings warnings) {
    try {
      XMLStreamReader reader = Xml.open(new StringReader(xml));
      reader.nextTag();
      Xml.metadata(reader).forEach(thread::metadata);
    } catch (XMLStreamException e) {
      warnings.add(
          "files whose metadata was left out",
          file + ": its metadata is damaged, and was left out");
    }
  }

  /** Quotes within a name are not escaped. */
  private static String name(String row) {
    return row.substring(1, row.lastIndexOf('"'));
  }

  private double[] numbers(String row, int count) {
    int end = row.lastIndexOf('"');
    String[] words = BLANKS.split(row.substring(end + 1).strip(), count + 1);
    if (end < 1 || words.length < count) {
      throw error("expected a name in quotes and " + count + " numbers");
    }
    double[] numbers = new double[count];
    for (int i = 0; i < count; i++) {
      numbers[i] =
          Xml.number(words[i], () -> error("expected " + count + " numbers after the name"));
    }
    return numbers;
  }

  private void requireCount(String what, MatchResult header, int found) {
    if (Integer.parseInt(header.group(1)) != found) {
      throw new InputException(
          "%s: announces %s %s, but holds %d".formatted(file, header.group(1), what, found));
    }
  }

  private @Nullable String next() throws IOException {
    String line;
    do {
      line = lines.next();
      lineNumber++;
    } while (line != null && line.isBlank());
    return line == null ? null : line.strip();
  }

  private InputException error(String cause) {
    return new InputException(file + ":" + lineNumber + ": " + cause);
  }
}
