package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.Cache;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads static archives: GNU, BSD and thin ones. */
public final class Archive {
  /** A file in an archive. */
  public static final class Member {
    private final String name;
    private final String fullName;
    private final Path path;
    private final MappedFile file;

    private Member(String name, String fullName, Path path, MappedFile file) {
      this.name = name;
      this.fullName = fullName;
      this.path = path;
      this.file = file;
    }

    /** The name in the archive. The second member of one name is "foo.o#2", and so on. */
    public String name() {
      return name;
    }

    public MemorySegment contents() {
      return file.bytes();
    }

    /** Opens the member, or throws an {@link InputException} that says why it can't be read. */
    public ElfFile open(Warnings warnings) {
      return new ElfFile(fullName, path, file, Cache.standard(), warnings);
    }
  }

  static final String MAGIC = "!<arch>\n";
  static final String THIN_MAGIC = "!<thin>\n";
  private static final String BSD_NAME = "#1/";
  private static final int HEADER_SIZE = 60;
  private static final int MAX_NAME = 4096;

  private final Path path;
  private final MappedFile file;
  private final boolean thin;
  private final List<Member> members = new ArrayList<>();
  private final List<Member> others = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private final Map<String, Integer> usesOfName = new HashMap<>();
  private MemorySegment longNames = MemorySegment.NULL;

  private Archive(Path path) {
    this.path = path;
    file = MappedFile.open(path);
    String head = OtherFormats.head(file.bytes());
    thin = head.startsWith(THIN_MAGIC);
    if (!thin && !head.startsWith(MAGIC)) {
      throw new InputException(path + ": is not a static archive");
    }
  }

  /** False also for what can't be read: opening it as an {@link ElfFile} says why. */
  public static boolean isArchive(Path path) {
    if (!Files.isRegularFile(path)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(path)) {
      String head = new String(in.readNBytes(MAGIC.length()), ISO_8859_1);
      return head.equals(MAGIC) || head.equals(THIN_MAGIC);
    } catch (IOException e) {
      return false;
    }
  }

  /** The ELF members, in order; others are skipped with a warning. Having none is an error. */
  public static List<Member> members(Path path, Warnings warnings) {
    Archive archive = read(path);
    if (archive.members.isEmpty()) {
      throw new InputException(
          path
              + (archive.skipped.isEmpty()
                  ? ": is an empty archive"
                  : ": holds no ELF file: " + archive.skipped.getFirst()));
    }
    for (String reason : archive.skipped) {
      warnings.add("skipped members of archives", "skipped " + reason);
    }
    return List.copyOf(archive.members);
  }

  /** The members that can be read, also those that aren't ELF, such as LLVM bitcode. */
  public static List<Member> allMembers(Path path) {
    Archive archive = read(path);
    archive.members.addAll(archive.others);
    return List.copyOf(archive.members);
  }

  private static Archive read(Path path) {
    Archive archive = new Archive(path);
    try {
      long at = MAGIC.length();
      while (at < archive.file.bytes().byteSize()) {
        at = (archive.readMember(at) + 1) & -2;
      }
    } catch (FormatException e) {
      archive.skipped.add(e.getMessage() + "; what follows can't be found");
    }
    return archive;
  }

  /** Reads the member whose header is at an offset, and returns where it ends. */
  private long readMember(long at) {
    Header.requireBytes(path.toString(), file.bytes(), "member", at, HEADER_SIZE);
    String header =
        new String(file.bytes().asSlice(at, HEADER_SIZE).toArray(JAVA_BYTE), ISO_8859_1);
    String field = header.substring(0, 16).strip();
    long size = header.endsWith("`\n") ? number(header.substring(48, 58), at) : -1;
    if (size < 0) {
      throw damaged(at);
    }
    long start = at + HEADER_SIZE;
    boolean table = field.equals("/") || field.equals("//") || field.equals("/SYM64/");
    long end = thin && !table ? start : start + size;
    Header.requireBytes(path.toString(), file.bytes(), "member", start, end - start);
    String name;
    if (table) {
      longNames = field.equals("//") ? file.bytes().asSlice(start, size) : longNames;
      return end;
    } else if (field.startsWith(BSD_NAME)) { // The name is the start of the data.
      long length = number(field.substring(BSD_NAME.length()), at);
      if (length > end - start) {
        throw damaged(at);
      }
      name = name(file.bytes().asSlice(start, length));
      start += length;
    } else if (field.startsWith("/")) { // A thin archive's nested one adds ":offset".
      long offset = number(field.substring(1, (field + ":").indexOf(':')), at);
      if (offset >= longNames.byteSize()) {
        throw damaged(at);
      }
      name = name(longNames.asSlice(offset));
    } else {
      name = name(file.bytes().asSlice(at, 16));
    }
    if (!name.startsWith("__.SYMDEF")) {
      add(name, thin ? null : file.slice(start, end - start));
    }
    return end;
  }

  private void add(String storedName, @Nullable MappedFile inside) {
    int uses = usesOfName.merge(storedName, 1, Integer::sum);
    String name = uses == 1 ? storedName : storedName + "#" + uses;
    String fullName = path + "(" + name + ")";
    try {
      Path holder = inside != null ? path : MappedFile.realFolder(path).resolve(storedName);
      MappedFile member = inside != null ? inside : MappedFile.open(holder);
      String head = OtherFormats.head(member.bytes());
      if (head.startsWith(Header.MAGIC)) {
        members.add(new Member(name, fullName, holder, member));
      } else {
        others.add(new Member(name, fullName, holder, member));
        skipped.add(fullName + ": " + OtherFormats.describe(head));
      }
    } catch (InputException | InvalidPathException e) {
      skipped.add(fullName + ": " + e.getMessage());
    }
  }

  /** The name at the start of some bytes, without its padding and GNU's closing slash. */
  private static String name(MemorySegment bytes) {
    long length = 0;
    while (length < Math.min(bytes.byteSize(), MAX_NAME)
        && Byte.toUnsignedInt(bytes.get(JAVA_BYTE, length)) >= ' ') {
      length++;
    }
    String name = new String(bytes.asSlice(0, length).toArray(JAVA_BYTE), UTF_8).stripTrailing();
    return name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
  }

  private long number(String field, long at) {
    long value = 0;
    for (int i = 0; i < field.length() && field.charAt(i) != ' '; i++) {
      if (field.charAt(i) < '0' || field.charAt(i) > '9') {
        throw damaged(at);
      }
      value = value * 10 + field.charAt(i) - '0';
    }
    return value;
  }

  private FormatException damaged(long at) {
    return new FormatException(path.toString(), "members", at, "a header is damaged");
  }
}
