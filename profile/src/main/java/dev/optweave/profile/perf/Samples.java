package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.IntList;
import dev.optweave.core.Lane;
import dev.optweave.core.LongList;
import dev.optweave.core.PairIndex;
import dev.optweave.profile.Event;
import dev.optweave.profile.Profile;
import dev.optweave.profile.unwind.AddressSpaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The second pass, which turns each sample record into a row of the profile for each event. */
final class Samples implements Records.Visitor {
  private record Owner(long ids, int lane, AddressSpaces.Space space) {}

  /** Where the first words of an event's samples have some fields. One that they lack is NONE. */
  private record Head(int words, int address, int ids, int time, int period, boolean isAll) {
    static final int NONE = -1;

    static Head of(Attribute attribute) {
      int toAddress = Attribute.IDENTIFIER | Attribute.IP;
      int toIds = toAddress | Attribute.TID;
      int toTime = toIds | Attribute.TIME;
      int all =
          toTime
              | Attribute.ADDR
              | Attribute.ID
              | Attribute.STREAM_ID
              | Attribute.CPU
              | Attribute.PERIOD;
      return new Head(
          attribute.bytesOf(all) / Long.BYTES,
          place(attribute, Attribute.IP, toAddress),
          place(attribute, Attribute.TID, toIds),
          place(attribute, Attribute.TIME, toTime),
          place(attribute, Attribute.PERIOD, all),
          !attribute.has(Attribute.READ | Attribute.CALLCHAIN | Attribute.REGS_USER));
    }

    private static int place(Attribute attribute, int field, int upToIt) {
      return attribute.has(field) ? attribute.bytesOf(upToIt) / Long.BYTES - 1 : NONE;
    }
  }

  static final int SAMPLE = 9;

  // Bits of an attribute's readFormat.
  private static final int TIMES = 0b11;
  private static final int READ_ID = 1 << 2;
  private static final int READ_GROUP = 1 << 3;
  private static final int READ_LOST = 1 << 4;

  private final Setting setting;
  private final Events events;
  private final Profile.Builder profile;
  private final CallChains chains;
  private final boolean timed;
  private final int[] eventIds;
  private final Head[] heads;
  private final long[] words = new long[9];
  private final PairIndex threads = new PairIndex();
  private final List<Owner> owners = new ArrayList<>();
  private final PairIndex counters = new PairIndex();
  private final LongList lastValues = new LongList();

  // The events that the present sample counts for.
  private final IntList counted = new IntList();
  private final LongList weights = new LongList();
  private @Nullable Owner owner;
  private long order;
  private long strays;

  Samples(Setting setting, Profile.Builder profile, CallChains chains) {
    this.setting = setting;
    this.profile = profile;
    this.chains = chains;
    events = setting.events;
    timed = events.areTimed();
    List<Event> described = events.describe();
    eventIds = new int[described.size()];
    heads = new Head[eventIds.length];
    for (int i = 0; i < eventIds.length; i++) {
      heads[i] = Head.of(events.attribute(i));
      eventIds[i] = events.attribute(i).isDummy() ? -1 : profile.event(described.get(i));
    }
  }

  /** Samples of no event that the file describes. */
  long strays() {
    return strays;
  }

  @Override
  public void visit(int type, int misc, Cursor in) {
    order++;
    if (type != SAMPLE) {
      return;
    }
    int event = heads.length == 1 ? 0 : events.ofSample(in);
    if (event < 0) {
      strays++;
      return;
    }
    Head head = heads[event];
    in.u64s(words, head.words);
    long address = head.address == Head.NONE ? 0 : words[head.address];
    long ids = head.ids == Head.NONE ? -1 : words[head.ids];
    long time = head.time == Head.NONE ? Profile.UNTIMED : words[head.time];
    long period = head.period == Head.NONE ? events.attribute(event).period() : words[head.period];
    if (owner == null || owner.ids != ids) {
      owner = owner(ids);
    }
    long when = timed ? time : order;
    if (head.isAll && eventIds[event] >= 0 && period >= 0) {
      int stack = chains.ofAddress(misc, address, owner.space, when);
      profile.sample(eventIds[event], owner.lane, time, stack, period);
      return;
    }
    Attribute attribute = events.attribute(event);
    counted.clear();
    weights.clear();
    if (attribute.has(Attribute.READ)) {
      readCounters(event, (int) (ids >> 32), in);
    } else {
      count(event, period);
    }
    int stack = chains.read(attribute, misc, address, in, owner.space, when);
    for (int i = 0; i < counted.size(); i++) {
      profile.sample(counted.get(i), owner.lane, time, stack, weights.get(i));
    }
  }

  /** A group's leader carries each member's running total; the sample counts for the rise. */
  private void readCounters(int leader, int thread, Cursor in) {
    Attribute attribute = events.attribute(leader);
    long format = attribute.readFormat();
    boolean group = (format & READ_GROUP) != 0;
    int timeBytes = Long.BYTES * Long.bitCount(format & TIMES);
    long members = group ? in.u64() : 1;
    in.skip(group ? timeBytes : 0);
    for (long i = 0; i < members; i++) {
      long value = in.u64();
      in.skip(group ? 0 : timeBytes);
      boolean hasId = (format & READ_ID) != 0;
      long id = hasId ? in.u64() : leader + i;
      in.skip((format & READ_LOST) != 0 ? Long.BYTES : 0);
      int counter = counters.intern(attribute.isInherited() ? thread : 0, id);
      if (counter == lastValues.size()) {
        lastValues.add(0);
      }
      if (value != lastValues.get(counter)) {
        count(hasId ? events.ofId(id) : (int) id, value - lastValues.get(counter));
      }
      lastValues.set(counter, value);
    }
  }

  private void count(int event, long weight) {
    if (event < 0 || event >= eventIds.length || eventIds[event] < 0 || weight < 0) {
      strays++;
    } else {
      counted.add(eventIds[event]);
      weights.add(weight);
    }
  }

  private Owner owner(long ids) {
    int known = threads.intern(0, ids);
    if (known == owners.size()) {
      int pid = (int) ids;
      int thread = (int) (ids >> 32);
      String host = Objects.requireNonNullElse(setting.features.recording().host(), "");
      Lane lane = new Lane(host, -1, pid, thread, setting.threadName(thread));
      owners.add(new Owner(ids, profile.lane(lane), setting.spaces.of(pid)));
    }
    return owners.get(known);
  }
}
