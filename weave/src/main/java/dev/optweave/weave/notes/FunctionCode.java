package dev.optweave.weave.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Machine;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.flow.Body;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.file.Site;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A function's instructions apart from where they lie: without padding, and with the addresses in
 * them blanked. The fingerprint is part of the file format, so it rests on bytes and not on the
 * text that some version of a disassembler prints.
 */
public final class FunctionCode {
  private static final int FINGERPRINT_BYTES = 8;

  /** Linkers put an executable of fixed address here or above. Smaller numbers are constants. */
  private static final long LOWEST_ADDRESS = 0x10000;

  private final CodeModule module;
  private final Function function;
  private final int[] rows;
  private final int[] positions;
  private final String fingerprint;

  public FunctionCode(CodeModule module, Function function) {
    this.module = module;
    this.function = function;
    rows =
        function.body().rows().filter(it -> module.instructions().flow(it) != Flow.NOP).toArray();
    positions = Arrays.stream(rows).map(function.body()::position).toArray();
    fingerprint = digest();
  }

  public String fingerprint() {
    return fingerprint;
  }

  /** The runs that hold the function's picked rows. Padding alone stands for what follows it. */
  List<Site.Run> runs(IntStream picked) {
    int[] all = picked.toArray();
    BitSet offsets = new BitSet();
    Arrays.stream(all)
        .filter(row -> all.length == 1 || module.instructions().flow(row) != Flow.NOP)
        .map(this::offset)
        .filter(offset -> offset < rows.length)
        .forEach(offsets::set);
    List<Site.Run> runs = new ArrayList<>();
    for (int first = offsets.nextSetBit(0); first >= 0; ) {
      int end = offsets.nextClearBit(first);
      runs.add(new Site.Run(first, end - 1));
      first = offsets.nextSetBit(end);
    }
    return runs;
  }

  /** The ascending rows of runs, with the padding inside each. None if they don't fit. */
  int[] rows(List<Site.Run> runs) {
    BitSet wanted = new BitSet();
    for (Site.Run run : runs) {
      if (run.first() > run.last() || run.last() >= rows.length) {
        return new int[0];
      }
      wanted.set(positions[run.first()], positions[run.last()] + 1);
    }
    Body body = function.body();
    return body.rows().filter(row -> wanted.get(body.position(row))).sorted().toArray();
  }

  private int offset(int row) {
    int found = Arrays.binarySearch(positions, function.body().position(row));
    return found >= 0 ? found : -found - 1;
  }

  private String digest() {
    MessageDigest digest = sha256();
    RowDecoder decoder = module.binary().decoder();
    boolean x86 = module.binary().elf().machine() == Machine.X86_64;
    int pageRegisters = x86 ? 0 : pageRegisters();
    for (int row : rows) {
      ByteBuffer bytes = bytes(row);
      if (x86) {
        blankX86(bytes, row, decoder.at(row));
      } else if (bytes.limit() == Integer.BYTES) {
        bytes.putInt(0, blankAarch64(bytes.getInt(0), pageRegisters));
      }
      digest.update(bytes);
      digest.update(destination(row).getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, FINGERPRINT_BYTES);
  }

  private String destination(int row) {
    int target = module.instructions().targetRow(row);
    if (function.body().position(target) >= 0) {
      return Integer.toString(offset(target));
    } else if (module.instructions().targetImport(row) instanceof String imported) {
      return imported;
    }
    Function callee = target < 0 ? null : module.code().functionOf(target);
    return callee != null && callee.origin() == Origin.SYMBOL ? Clones.origin(callee.symbol()) : "";
  }

  private void blankX86(ByteBuffer bytes, int row, Decoder decoded) {
    int length = bytes.limit();
    if (decoded.target() != Decoder.NO_ADDRESS) {
      byte[] blank = new byte[length > Integer.BYTES ? Integer.BYTES : 1];
      bytes.put(length - blank.length, blank);
      return;
    }
    long data = decoded.dataAddress();
    int relative = (int) (data - module.instructions().end(row));
    for (int at = length - Integer.BYTES; at > 0; at--) {
      int value = bytes.getInt(at);
      if ((data != Decoder.NO_ADDRESS && (value == relative || value == data))
          || isFixedAddress(value)) {
        bytes.putInt(at, 0);
        at -= Integer.BYTES - 1;
      }
    }
  }

  private boolean isFixedAddress(int value) {
    ElfFile elf = module.binary().elf();
    return elf.kind() == ElfFile.Kind.EXECUTABLE
        && value >= LOWEST_ADDRESS
        && (elf.sectionAt(value) != null || elf.sectionAt(value - 1L) != null);
  }

  /** A bit for each register that an adrp of the function writes. */
  private int pageRegisters() {
    int registers = 0;
    for (int row : rows) {
      ByteBuffer bytes = bytes(row);
      int word = bytes.limit() == Integer.BYTES ? bytes.getInt(0) : 0;
      registers |= (word & 0x9f00_0000) == 0x9000_0000 ? 1 << (word & 31) : 0;
    }
    return registers;
  }

  private static int blankAarch64(int word, int pageRegisters) {
    boolean fromPage = (pageRegisters >>> (word >>> 5 & 31) & 1) != 0;
    if ((word & 0x7c00_0000) == 0x1400_0000) { // b, bl
      return word & 0xfc00_0000;
    } else if ((word & 0x1f00_0000) == 0x1000_0000) { // adr, adrp
      return word & 0x9f00_001f;
    } else if ((word & 0xff00_0000) == 0x5400_0000 // b.cond
        || (word & 0x7e00_0000) == 0x3400_0000 // cbz, cbnz
        || (word & 0x3b00_0000) == 0x1800_0000) { // ldr of a literal
      return word & 0xff00_001f;
    } else if ((word & 0x7e00_0000) == 0x3600_0000) { // tbz, tbnz
      return word & 0xfff8_001f;
    } else if (fromPage
        && ((word & 0xffc0_0000) == 0x9100_0000 // add of the offset in the page
            || (word & 0x3b00_0000) == 0x3900_0000)) { // ldr or str at that offset
      return word & 0xffc0_03ff;
    }
    return word;
  }

  private ByteBuffer bytes(int row) {
    Section section = module.binary().sectionOf(row);
    var contents = module.binary().elf().bytes(section);
    long start = module.instructions().address(row) - section.address();
    long length = Math.min(module.instructions().length(row), contents.byteSize() - start);
    return ByteBuffer.wrap(contents.asSlice(start, length).toArray(ValueLayout.JAVA_BYTE))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
