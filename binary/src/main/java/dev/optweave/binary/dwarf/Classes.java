package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A module's C++ classes that have a member function, a base or a derived class. Classes of one
 * name count as one, as the language has it for all but those of anonymous namespaces.
 */
public final class Classes {
  private static final int MAX_TYPEDEFS = 64;

  private record Definition(ClassType type, boolean hasMembers) {}

  private final Context context;
  private final Map<String, Long> definitions = new ConcurrentHashMap<>();
  private final List<ClassType> all;

  Classes(Context context, List<InfoSection> linked, List<CompilationUnit> units) {
    this.context = context;
    Set<InfoSection> sections = new LinkedHashSet<>(linked);
    for (Unit unit : Parallel.map(units.size(), i -> units.get(i).full())) {
      sections.addAll(unit.file().infoSections());
      sections.addAll(unit.file().supplementarySections());
    }
    List<Runnable> scans = new ArrayList<>();
    for (InfoSection section : sections) {
      for (int i = 0; i < section.headers().size(); i++) {
        int index = i;
        scans.add(() -> scan(section, index));
      }
    }
    Parallel.forEach(scans.size(), i -> scans.get(i).run());
    all = readDefinitions();
  }

  /** By name. Each base is among them. */
  public List<ClassType> all() {
    return all;
  }

  /** Those that the source declares, in its order. Instances of member templates may be missing. */
  public List<ClassType.Member> members(String className) {
    List<ClassType.Member> members = new ArrayList<>();
    try {
      if (definitions.get(className) instanceof Long id) {
        for (Die child : children(context.die(id))) {
          Description member = new Description(child);
          if (isMember(child) && member.string(Attribute.NAME) instanceof String name) {
            members.add(
                new ClassType.Member(
                    name,
                    member.string(Attribute.LINKAGE_NAME),
                    member.file(),
                    member.line(),
                    member.flag(Attribute.VIRTUALITY)));
          }
        }
      }
    } catch (InputException e) {
      context.skipped(e, "a class's further members are");
    }
    return members;
  }

  private void scan(InfoSection section, int unit) {
    try {
      ClassScan.read(section.unit(unit), definitions);
    } catch (InputException e) {
      context.skipped(e, "the unit is");
    }
  }

  /** In rounds, since a base may lie in a type unit that only a reference to it opens. */
  private List<ClassType> readDefinitions() {
    Map<String, Definition> read = new TreeMap<>();
    List<String> names = List.copyOf(definitions.keySet());
    while (!names.isEmpty()) {
      List<String> round = names;
      List<Definition> found = Parallel.map(round.size(), i -> definition(round.get(i)));
      found.forEach(it -> read.put(it.type.name(), it));
      names =
          found.stream()
              .flatMap(it -> it.type.bases().stream())
              .map(ClassType.Base::name)
              .filter(name -> !read.containsKey(name))
              .distinct()
              .toList();
    }
    Set<String> bases = new LinkedHashSet<>();
    read.values().forEach(it -> it.type.bases().forEach(base -> bases.add(base.name())));
    return read.values().stream()
        .filter(it -> it.hasMembers || !it.type.bases().isEmpty() || bases.contains(it.type.name()))
        .map(Definition::type)
        .toList();
  }

  private Definition definition(String name) {
    try {
      if (definitions.get(name) instanceof Long id) {
        Die die = context.die(id);
        List<Die> children = children(die);
        List<ClassType.Base> bases =
            children.stream()
                .filter(child -> child.tag() == Tag.INHERITANCE)
                .flatMap(child -> Optional.ofNullable(base(child)).stream())
                .toList();
        Description type = new Description(die);
        return new Definition(
            new ClassType(name, type.file(), type.line(), die.number(Attribute.BYTE_SIZE), bases),
            children.stream().anyMatch(Classes::isMember));
      }
    } catch (InputException e) {
      context.skipped(e, "a class's bases are");
    }
    return new Definition(new ClassType(name, -1, 0, 0, List.of()), false);
  }

  private ClassType.@Nullable Base base(Die inheritance) {
    Description type = new Description(inheritance);
    for (int step = 0; step < MAX_TYPEDEFS && type.reference(Attribute.TYPE) != Die.NONE; step++) {
      type = type.referred(Attribute.TYPE);
      if (ClassScan.isClass(type.declaration().tag())) {
        if (!(ClassScan.qualifiedName(type) instanceof String name)) {
          return null;
        }
        Die definition = type.holder(Attribute.BYTE_SIZE);
        if (definition.has(Attribute.BYTE_SIZE)) {
          definitions.putIfAbsent(name, definition.id());
        }
        return new ClassType.Base(name, inheritance.number(Attribute.VIRTUALITY) != 0);
      }
    }
    return null;
  }

  private static boolean isMember(Die child) {
    return child.tag() == Tag.SUBPROGRAM && !child.has(Attribute.ARTIFICIAL);
  }

  /** The bases and functions among a class's children, with their attributes read. */
  private static List<Die> children(Die type) {
    List<Die> children = new ArrayList<>();
    Die die = new Die(type.unit(), type.position(), Window.GLANCE);
    while (type.hasChildren() && die.next()) {
      if (die.tag() == Tag.INHERITANCE || die.tag() == Tag.SUBPROGRAM) {
        children.add(Die.at(type.unit(), die.offset()));
      }
      die.skipTree();
    }
    return children;
  }
}
