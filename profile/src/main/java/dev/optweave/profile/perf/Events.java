package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.profile.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The events of a recording, and which of them a record belongs to. */
final class Events {
  private final List<Attribute> attributes = new ArrayList<>();
  private final Map<Integer, String> names = new HashMap<>();
  private final PairIndex ids = new PairIndex();
  private final IntList eventOfId = new IntList();

  int size() {
    return attributes.size();
  }

  Attribute attribute(int event) {
    return attributes.get(event);
  }

  void add(Attribute attribute, Cursor itsIds) {
    while (itsIds.remaining() >= Long.BYTES) {
      if (ids.intern(0, itsIds.u64()) == eventOfId.size()) {
        eventOfId.add(size());
      }
    }
    attributes.add(attribute);
  }

  void name(int event, String name) {
    if (!name.isEmpty()) {
      names.put(event, name);
    }
  }

  /** Or -1. */
  int ofId(long id) {
    int known = ids.find(0, id);
    return known < 0 ? -1 : eventOfId.get(known);
  }

  /** The event of the sample whose body starts at the cursor, or -1. */
  int ofSample(Cursor body) {
    if (size() <= 1) {
      return size() - 1;
    }
    Attribute first = attributes.getFirst();
    int before = Attribute.IP | Attribute.TID | Attribute.TIME | Attribute.ADDR;
    int offset = first.has(Attribute.IDENTIFIER) ? 0 : first.bytesOf(before);
    return first.has(Attribute.IDENTIFIER | Attribute.ID)
        ? ofId(body.at(body.offset() + offset).u64())
        : -1;
  }

  /** Whether every record has a time, so that mappings and samples can be ordered by it. */
  boolean areTimed() {
    return attributes.stream().allMatch(it -> it.has(Attribute.TIME) && it.hasTrailers());
  }

  /** The time in the trailer of a record that is no sample, or 0. */
  long timeOf(Cursor body) {
    if (attributes.isEmpty() || !areTimed()) {
      return 0;
    }
    long end = body.offset() + body.remaining();
    int event = attributes.getFirst().has(Attribute.IDENTIFIER) ? ofId(body.at(end - 8).u64()) : 0;
    int fromTime =
        Attribute.TIME | Attribute.ID | Attribute.STREAM_ID | Attribute.CPU | Attribute.IDENTIFIER;
    return body.at(end - attribute(Math.max(event, 0)).bytesOf(fromTime)).u64();
  }

  /** An event that was asked for twice gets a name of its own each time. */
  List<Event> describe() {
    List<Event> events = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < size(); i++) {
      String name = names.getOrDefault(i, attribute(i).usualName());
      events.add(attribute(i).event(taken.add(name) ? name : name + "#" + (i + 1)));
    }
    return events;
  }
}
