package dev.optweave.compiler.gcc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams through the JSON of -fsave-optimization-record: generator, passes, then records. */
public final class GccRecords {
  /** gcc nests passes and scopes about ten deep. The parser's limit bounds the recursion here. */
  private static final int DEEPEST = 200;

  private static final int MOST_NESTED_ENTRIES = 50_000;
  private static final int LONGEST_MESSAGE = 1 << 16;
  private static final Pattern START = Pattern.compile("\\[\\s*\\{\\s*\"(format|generator)\"");
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .build();

  private final JsonParser json;
  private final RemarkSink sink;
  private final GccRemarks remarks;
  private final Map<String, String> passes = new HashMap<>();
  private final List<Entry> nested = new ArrayList<>();
  private final StringBuilder message = new StringBuilder();
  private long records;

  private GccRecords(JsonParser json, RemarkSink sink) {
    this.json = json;
    this.sink = sink;
    remarks = new GccRemarks(sink);
  }

  public static boolean recognises(String head) {
    return START.matcher(head).lookingAt();
  }

  public static void read(InputStream bytes, RemarkSink sink) throws IOException {
    try (JsonParser json = JSON.createParser(bytes)) {
      new GccRecords(json, sink).readAll();
    } catch (JsonProcessingException e) {
      if (e.getOriginalMessage().contains("end-of-input")) {
        throw new EOFException();
      }
      throw new IOException(
          e.getLocation() == null
              ? "not JSON as gcc writes it"
              : "bad JSON at byte " + e.getLocation().getByteOffset(),
          e);
    }
  }

  private void readAll() throws IOException {
    try {
      json.nextToken();
      json.nextToken();
      readGenerator();
      json.nextToken();
      readPasses();
      json.nextToken();
      expect(JsonToken.START_ARRAY);
      while (json.nextToken() != JsonToken.END_ARRAY) {
        nested.clear();
        remarks.accept(readEntry(), nested);
      }
      json.nextToken();
      expect(JsonToken.END_ARRAY);
      // Reading on to the end has gzip check its sum.
      json.nextToken();
    } finally {
      sink.drop(Math.max(0, records - remarks.finish()));
    }
  }

  private void readGenerator() throws IOException {
    expect(JsonToken.START_OBJECT);
    for (String key; (key = nextKey()) != null; ) {
      switch (key) {
        case "generator" -> readGenerator();
        case "version" -> sink.setVersion(text());
        default -> json.skipChildren();
      }
    }
  }

  private void readPasses() throws IOException {
    expect(JsonToken.START_ARRAY);
    while (json.nextToken() == JsonToken.START_OBJECT) {
      String id = "";
      String name = "";
      for (String key; (key = nextKey()) != null; ) {
        switch (key) {
          case "id" -> id = text();
          case "name" -> name = text();
          case "children" -> readPasses();
          default -> json.skipChildren();
        }
      }
      passes.put(id, name);
    }
    expect(JsonToken.END_ARRAY);
  }

  /** Keys come in any order. Of the entries inside this one, those that can matter are listed. */
  private Entry readEntry() throws IOException {
    expect(JsonToken.START_OBJECT);
    records++;
    Entry.Kind kind = Entry.Kind.NOTE;
    String pass = "";
    String text = "";
    String symbol = null;
    Site site = Site.UNKNOWN;
    List<Site> chain = List.of();
    List<String> nodes = new ArrayList<>(0);
    for (String key; (key = nextKey()) != null; ) {
      switch (key) {
        case "kind" -> kind = kind(text());
        case "pass" -> pass = passes.getOrDefault(text(), "");
        case "function" -> symbol = text();
        case "location" -> site = readSite();
        case "inlining_chain" -> chain = readChain();
        case "message" -> text = readMessage(nodes);
        case "children" -> readChildren();
        default -> json.skipChildren();
      }
    }
    return new Entry(kind, new Origin(pass, symbol, site, chain), text, nodes);
  }

  private void readChildren() throws IOException {
    expect(JsonToken.START_ARRAY);
    while (json.nextToken() != JsonToken.END_ARRAY) {
      Entry child = readEntry();
      if (nested.size() < MOST_NESTED_ENTRIES && LoopAnalysis.canUse(child)) {
        nested.add(child);
      }
    }
  }

  private String readMessage(List<String> nodes) throws IOException {
    expect(JsonToken.START_ARRAY);
    message.setLength(0);
    boolean isWhole = false;
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (isWhole) {
        json.skipChildren();
        continue;
      }
      String part = json.currentToken() == JsonToken.START_OBJECT ? readItem(nodes) : text();
      part = message.isEmpty() ? part.stripLeading() : part;
      int end = part.indexOf('\n');
      message.append(part, 0, end < 0 ? part.length() : end);
      isWhole = end >= 0 || message.length() > LONGEST_MESSAGE;
    }
    return message.toString().stripTrailing();
  }

  private String readItem(List<String> nodes) throws IOException {
    String item = "";
    for (String key; (key = nextKey()) != null; ) {
      switch (key) {
        case "expr", "stmt" -> item = text();
        case "symtab_node" -> {
          item = text();
          item = item.lastIndexOf('/') > 0 ? item.substring(0, item.lastIndexOf('/')) : item;
          nodes.add(item);
        }
        default -> json.skipChildren();
      }
    }
    return item;
  }

  private List<Site> readChain() throws IOException {
    expect(JsonToken.START_ARRAY);
    List<Site> chain = new ArrayList<>(0);
    while (json.nextToken() == JsonToken.START_OBJECT) {
      for (String key; (key = nextKey()) != null; ) {
        if (key.equals("site")) {
          chain.add(readSite());
        } else {
          json.skipChildren();
        }
      }
    }
    expect(JsonToken.END_ARRAY);
    return chain;
  }

  private Site readSite() throws IOException {
    expect(JsonToken.START_OBJECT);
    String file = null;
    int line = 0;
    int column = 0;
    for (String key; (key = nextKey()) != null; ) {
      switch (key) {
        case "file" -> file = sink.shared(text());
        case "line" -> line = Math.max(0, json.getIntValue());
        case "column" -> column = Math.max(0, json.getIntValue());
        default -> json.skipChildren();
      }
    }
    return new Site(file, line, column);
  }

  /** Moves to the value of an object's next key, or returns null at its end. */
  private @Nullable String nextKey() throws IOException {
    String key = json.nextFieldName();
    if (key != null) {
      json.nextToken();
    }
    return key;
  }

  private String text() throws IOException {
    expect(JsonToken.VALUE_STRING);
    return json.getText();
  }

  private void expect(JsonToken token) throws IOException {
    if (json.currentToken() != token) {
      throw new JsonParseException(json, "expected " + token);
    }
  }

  private static Entry.Kind kind(String name) {
    return switch (name) {
      case "success" -> Entry.Kind.SUCCESS;
      case "failure" -> Entry.Kind.FAILURE;
      case "scope" -> Entry.Kind.SCOPE;
      default -> Entry.Kind.NOTE;
    };
  }
}
