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
  private record Head(
      int words, int address, int ids, int time, int period, long fixedPeriod, boolean isAll) {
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
          attribute.period(),
          !attribute.has(Attribute.READ | Attribute.CALLCHAIN | Attribute.REGS_USER));
    }

    long address(long[] in, int at) {
      return address == NONE ? 0 : in[at + address];
    }

    long ids(long[] in, int at) {
      return ids == NONE ? -1 : in[at + ids];
    }

    long time(long[] in, int at) {
      return time == NONE ? Profile.UNTIMED : in[at + time];
    }

    long period(long[] in, int at) {
      return period == NONE ? fixedPeriod : in[at + period];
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

  /** Takes the samples of a lone event that have no call chain: the commonest kind by far. */
  @Override
  public int read(long[] records, int from, int to) {
    Head head = heads[0];
    int at = from;
    if (heads.length == 1 && head.isAll && eventIds[0] >= 0) {
      while (at < to) {
        int size = Records.sampleWords(records[at]);
        if (size <= head.words || size > to - at) {
          break;
        }
        order++;
        addAlone(0, Records.misc(records[at]), records, at + 1);
        at += size;
      }
    }
    return at;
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
    if (head.isAll && eventIds[event] >= 0) {
      addAlone(event, misc, words, 0);
      return;
    }
    long ids = head.ids(words, 0);
    long time = head.time(words, 0);
    Owner by = owner(ids);
    Attribute attribute = events.attribute(event);
    counted.clear();
    weights.clear();
    if (attribute.has(Attribute.READ)) {
      readCounters(event, (int) (ids >> 32), in);
    } else {
      count(event, head.period(words, 0));
    }
    int stack =
        chains.read(attribute, misc, head.address(words, 0), in, by.space, timed ? time : order);
    for (int i = 0; i < counted.size(); i++) {
      profile.sample(counted.get(i), by.lane, time, stack, weights.get(i));
    }
  }

  /** Adds a sample that is all head, which starts at some word. */
  private void addAlone(int event, int misc, long[] in, int at) {
    Head head = heads[event];
    long time = head.time(in, at);
    long period = head.period(in, at);
    Owner by = owner(head.ids(in, at));
    if (period < 0) {
      strays++;
    } else {
      int stack = chains.ofAddress(misc, head.address(in, at), by.space, timed ? time : order);
      profile.sample(eventIds[event], by.lane, time, stack, period);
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
    Owner last = owner;
    return last != null && last.ids == ids ? last : findOwner(ids);
  }

  private Owner findOwner(long ids) {
    int known = threads.intern(0, ids);
    if (known == owners.size()) {
      int pid = (int) ids;
      int thread = (int) (ids >> 32);
      String host = Objects.requireNonNullElse(setting.features.recording().host(), "");
      Lane lane = new Lane(host, -1, pid, thread, setting.threadName(thread));
      owners.add(new Owner(ids, profile.lane(lane), setting.spaces.of(pid)));
    }
    owner = owners.get(known);
    return owner;
  }
}
