package dev.optweave.profile.tau;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import dev.optweave.profile.ranks.Metric;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.Function;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads tauprofile.xml, which is a run of profile_xml documents with NUL bytes between some. */
final class MergedProfile {
  private static final String ALL_THREADS = "*";

  /** What the ids mean, for one thread or for all. */
  private record Definitions(
      Map<String, Metric> metrics,
      Map<String, Collector.Definition> timers,
      Map<String, String> userEvents) {}

  /** The rows of a profile element. Of a thread's several snapshots, the last holds the totals. */
  private record Snapshot(String metrics, String timers, String userEvents) {}

  private final Path path;
  private final Collector collector;
  private final Map<String, Definitions> definitions = new HashMap<>();
  private final Map<String, Collector.ThreadProfile> threads = new HashMap<>();
  private final Map<String, Snapshot> snapshots = new LinkedHashMap<>();

  MergedProfile(Path path, Collector collector) {
    this.path = path;
    this.collector = collector;
  }

  void read(InputStream bytes) {
    InputStream rooted =
        new SequenceInputStream(Collections.enumeration(List.of(of("<all>"), bytes, of("</all>"))));
    try {
      XMLStreamReader xml = Xml.open(withoutControls(new InputStreamReader(rooted, UTF_8)));
      xml.nextTag();
      while (Xml.nextChild(xml)) {
        while (Xml.nextChild(xml)) {
          readElement(xml);
        }
      }
    } catch (XMLStreamException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNumber();
      throw new InputException(path + line + ": is cut off, or is no well-formed XML", e);
    }
    snapshots.forEach(this::add);
  }

  private void readElement(XMLStreamReader xml) throws XMLStreamException {
    switch (xml.getLocalName()) {
      case "definitions" -> readDefinitions(xml, definitionsOf(attribute(xml, "thread")));
      case "thread" -> readThread(xml);
      case "profile" -> readSnapshot(xml);
      default -> Xml.text(xml); // Totals and means over the threads.
    }
  }

  private void readDefinitions(XMLStreamReader xml, Definitions into) throws XMLStreamException {
    while (Xml.nextChild(xml)) {
      String tag = xml.getLocalName();
      String id = String.valueOf(xml.getAttributeValue(null, "id"));
      Map<String, String> parts = Xml.children(xml);
      String name = parts.getOrDefault("name", "");
      switch (tag) {
        case "metric" -> into.metrics.put(id, Collector.metric(name));
        case "event" ->
            into.timers.put(id, collector.define(name, parts.getOrDefault("group", "")));
        case "userevent" -> into.userEvents.put(id, name);
        default -> {}
      }
    }
  }

  private void readThread(XMLStreamReader xml) throws XMLStreamException {
    Collector.ThreadProfile thread =
        collector.thread(whole(xml, "node"), whole(xml, "context"), whole(xml, "thread"));
    threads.put(attribute(xml, "id"), thread);
    while (Xml.nextChild(xml)) {
      if (xml.getLocalName().equals("metadata")) {
        Xml.metadata(xml).forEach(thread::metadata);
      } else {
        Xml.text(xml);
      }
    }
  }

  private void readSnapshot(XMLStreamReader xml) throws XMLStreamException {
    String thread = attribute(xml, "thread");
    String metrics = "";
    Map<String, String> texts = new HashMap<>();
    while (Xml.nextChild(xml)) {
      metrics = xml.getLocalName().equals("interval_data") ? attribute(xml, "metrics") : metrics;
      texts.put(xml.getLocalName(), Xml.text(xml));
    }
    snapshots.put(
        thread,
        new Snapshot(
            metrics,
            texts.getOrDefault("interval_data", ""),
            texts.getOrDefault("atomic_data", "")));
  }

  private void add(String id, Snapshot snapshot) {
    Collector.ThreadProfile thread = threads.get(id);
    if (thread == null) {
      throw new InputException(path + ": has a profile of the undefined thread " + id);
    }
    List<Metric> metrics = new ArrayList<>();
    for (StringTokenizer ids = new StringTokenizer(snapshot.metrics); ids.hasMoreTokens(); ) {
      metrics.add(lookUp(id, Definitions::metrics, ids.nextToken(), "metric"));
      if (!thread.measured(metrics.getLast())) {
        throw new InputException(path + ": has two profiles of the thread " + id);
      }
    }
    for (StringTokenizer row = rows(id, snapshot.timers, 3 + 2 * metrics.size());
        row.hasMoreTokens(); ) {
      Collector.Definition timer = lookUp(id, Definitions::timers, row.nextToken(), "timer");
      double calls = numbers(row, 2)[0];
      for (Metric metric : metrics) {
        double[] costs = numbers(row, 2);
        thread.cost(timer, metric, calls, costs[0], costs[1]);
      }
    }
    for (StringTokenizer row = rows(id, snapshot.userEvents, 6); row.hasMoreTokens(); ) {
      String name = lookUp(id, Definitions::userEvents, row.nextToken(), "user event");
      double[] numbers = numbers(row, 5);
      thread.userEvent(name, numbers[0], numbers[3]);
    }
  }

  private StringTokenizer rows(String thread, String text, int width) {
    StringTokenizer words = new StringTokenizer(text);
    if (words.countTokens() % width != 0) {
      throw new InputException(
          "%s: thread %s has %d numbers, which make no rows of %d"
              .formatted(path, thread, words.countTokens(), width));
    }
    return words;
  }

  private double[] numbers(StringTokenizer row, int count) {
    double[] numbers = new double[count];
    for (int i = 0; i < count; i++) {
      numbers[i] =
          Xml.number(
              row.nextToken(), () -> new InputException(path + ": has text among its numbers"));
    }
    return numbers;
  }

  private <T> T lookUp(
      String thread, Function<Definitions, Map<String, T>> table, String id, String what) {
    T own = table.apply(definitionsOf(thread)).get(id);
    T found = own != null ? own : table.apply(definitionsOf(ALL_THREADS)).get(id);
    if (found == null) {
      throw new InputException(
          "%s: thread %s uses the undefined %s %s".formatted(path, thread, what, id));
    }
    return found;
  }

  private Definitions definitionsOf(String thread) {
    return definitions.computeIfAbsent(
        thread, _ -> new Definitions(new HashMap<>(), new HashMap<>(), new HashMap<>()));
  }

  private int whole(XMLStreamReader xml, String name) {
    String value = attribute(xml, name).strip();
    if (!value.matches("\\d{1,9}")) {
      throw error(xml, "its " + name + " is no whole number");
    }
    return Integer.parseInt(value);
  }

  private String attribute(XMLStreamReader xml, String name) {
    if (xml.getAttributeValue(null, name) instanceof String value) {
      return value;
    }
    throw error(xml, "lacks the attribute " + name);
  }

  private InputException error(XMLStreamReader xml, String cause) {
    return new InputException(
        "%s:%d: <%s>: %s"
            .formatted(path, xml.getLocation().getLineNumber(), xml.getLocalName(), cause));
  }

  private static InputStream of(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  /** XML allows no control characters, so they become blanks. */
  private static Reader withoutControls(Reader text) {
    return new FilterReader(text) {
      @Override
      public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
          buffer[i] = buffer[i] < ' ' && buffer[i] != '\n' ? ' ' : buffer[i];
        }
        return count;
      }
    };
  }
}
