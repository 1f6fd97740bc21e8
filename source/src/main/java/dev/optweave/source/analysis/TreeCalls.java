package dev.optweave.source.analysis;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.PairIndex;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.source.tree.Entities;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the calls that a program's functions make. A template makes those of its instances. */
final class TreeCalls {
  private static final Pattern POINTER =
      Pattern.compile("\\([*&]+(?:const|volatile|(?:__)?restrict)*\\)");
  private static final Pattern IRRELEVANT =
      Pattern.compile("\\s+|noexcept|throw\\(\\)|__attribute__\\(\\(noreturn\\)\\)");

  private static final Pattern LAST_NAME = Pattern.compile("\\b(\\w++)\\s*+(?:<[^<>]*+>)?$");

  /** How the builder is told of a function that a call names. */
  private record Callee(int entity, String key, String name) {}

  private final TreeProgram program;
  private final SyntaxTree tree;
  private final Entities entities;
  private final ProgramBuilder builder;
  private final Map<Integer, Callee> callees = new HashMap<>();

  /** A node for each function that some text declares, unlike those that the compiler makes up. */
  private final Map<Integer, Integer> declarations = new HashMap<>();

  /** By their type, the functions whose address is taken. */
  private final Map<String, Set<Integer>> taken = new HashMap<>();

  private final Map<String, List<Integer>> byName = new HashMap<>();

  /** The calls, by function and extent, whose callee the text itself decides. */
  private final PairIndex decided = new PairIndex();

  private final BitSet instantiated = new BitSet();

  TreeCalls(TreeProgram program) {
    this.program = program;
    tree = program.tree;
    entities = program.entities;
    builder = program.builder;
  }

  /** Takes the roots of the project's files. */
  void addAll(int[] roots) {
    findDeclarations();
    int[] instances =
        Arrays.stream(roots)
            .filter(root -> tree.is(root, Trait.INSTANCE) && tree.kind(root).isFunction())
            .toArray();
    Arrays.stream(instances).map(this::templateOf).filter(it -> it >= 0).forEach(instantiated::set);
    program
        .functions
        .keySet()
        .forEach(node -> byName.computeIfAbsent(tree.name(node), _ -> new ArrayList<>()).add(node));
    Arrays.stream(roots).forEach(this::findTakenAddresses);
    program.functions.forEach((node, index) -> addCalls(node, index, false));
    for (int instance : instances) {
      if (templateOf(instance) >= 0) {
        addCalls(instance, templateOf(instance), true);
      }
    }
  }

  private void findDeclarations() {
    for (int node = 0; node < tree.nodeCount(); node++) {
      int entity = tree.kind(node).isFunction() ? tree.entity(node) : NONE;
      if (entity != NONE && declarations.putIfAbsent(entity, node) == null) {
        for (int overridden : entities.overridden(entity)) {
          builder.overrides(callee(entity).key, callee(overridden).key);
        }
      }
    }
  }

  private void findTakenAddresses(int root) {
    BitSet called = new BitSet();
    for (int node = root, end = tree.after(root); node < end; node++) {
      if (tree.kind(node) == Kind.CALL && calleeOf(node) != NONE) {
        called.set(calleeOf(node) - root);
      } else if (isAddressOfMethod(node)) {
        called.set(node + 1 - root);
        taken
            .computeIfAbsent(signature(node), _ -> new LinkedHashSet<>())
            .add(tree.entity(node + 1));
      } else if (tree.kind(node) == Kind.NAME && !called.get(node - root)) {
        for (int function : functionsNamedBy(node).toArray()) {
          String type = signature(declarations.getOrDefault(function, node));
          taken.computeIfAbsent(type, _ -> new LinkedHashSet<>()).add(function);
        }
      }
    }
  }

  private boolean isAddressOfMethod(int node) {
    return tree.operator(node) == Operator.ADDRESS_OF
        && tree.after(node) > node + 1
        && isFunction(tree.entity(node + 1))
        && tree.kind(node + 1) == Kind.NAME
        && tree.type(node).contains("::*)");
  }

  /** In an initializer list, an overloaded name is left as it is written. */
  private IntStream functionsNamedBy(int name) {
    if (isFunction(tree.entity(name))) {
      return IntStream.of(tree.entity(name));
    }
    return Arrays.stream(tree.children(name))
        .filter(it -> tree.kind(it) == Kind.OVERLOAD_SET)
        .flatMap(
            it -> byName.getOrDefault(tree.name(it), List.of()).stream().mapToInt(tree::entity))
        .filter(this::isFunction);
  }

  /** The expression that a call calls, past any stars and ampersands before a function's name. */
  private int calleeOf(int call) {
    int callee = Parts.callee(tree, call);
    int inner = callee;
    while (inner != NONE
        && tree.after(inner) > inner + 1
        && (tree.operator(inner) == Operator.DEREFERENCE
            || tree.operator(inner) == Operator.ADDRESS_OF)) {
      inner++;
    }
    return inner != NONE && tree.kind(inner) == Kind.NAME && isFunction(tree.entity(inner))
        ? inner
        : callee;
  }

  /** The function that an instance was made from, or -1. */
  private int templateOf(int instance) {
    int entity = tree.entity(instance);
    for (int node : entity == NONE ? new int[0] : entities.definitions(callee(entity).entity)) {
      if (tree.file(node) == tree.file(instance)
          && program.functions.get(node) instanceof Integer index) {
        return index;
      }
    }
    return -1;
  }

  private void addCalls(int function, int caller, boolean isInstance) {
    Body.walk(
        tree,
        function,
        node -> {
          if (tree.kind(node) == Kind.CALL || tree.kind(node) == Kind.CONSTRUCT) {
            // Code that is included into a function has lines of another file.
            addCall(
                node,
                caller,
                tree.line(tree.file(node) == tree.file(function) ? node : function),
                isInstance);
          }
        });
  }

  private void addCall(int call, int caller, int line, boolean isInstance) {
    int callee = calleeOf(call);
    int use = !isFunction(tree.entity(call)) && callee != NONE && isName(callee) ? callee : call;
    if (isFunction(tree.entity(use))) {
      Callee named = callee(tree.entity(use));
      long site = (long) tree.start(call) << 32 | named.entity;
      if (!isInstance) {
        decided.intern(caller, site);
      } else if (decided.find(caller, site) >= 0) {
        return;
      }
      CallKind certain =
          isInstance
              ? CallKind.INSTANCE
              : named.entity != tree.entity(use) ? CallKind.TEMPLATE : CallKind.DIRECT;
      boolean isDispatched = tree.is(call, Trait.VIRTUAL) && !isObject(Parts.receiver(tree, call));
      if (!addDefined(lambdasOf(call), caller, certain, line)) {
        addNamed(use, caller, isDispatched ? CallKind.VIRTUAL : certain, line);
      }
    } else if (callee != NONE && isPointer(callee)) {
      addIndirect(callee, caller, line);
    } else if (callee != NONE && isName(callee) && !instantiated.get(caller)) {
      addDependent(callee, caller, line);
    }
  }

  /** Whether an expression names an object itself, whose class is then known. */
  private boolean isObject(int expression) {
    return Arrays.stream(variablesOf(expression))
        .anyMatch(it -> tree.typeClass(it) == TypeClass.RECORD);
  }

  /** The variable whose {@code operator()} is called, which is a function if it holds a lambda. */
  private int[] lambdasOf(int call) {
    return tree.name(call).equals("operator()")
        ? variablesOf(Parts.receiver(tree, call))
        : new int[0];
  }

  private int[] variablesOf(int expression) {
    int entity = expression != NONE && isName(expression) ? tree.entity(expression) : NONE;
    return entity == NONE ? new int[0] : entities.definitions(entity);
  }

  /** To each function of its name: for a member the methods, and else the others. */
  private void addDependent(int callee, int caller, int line) {
    Matcher written = LAST_NAME.matcher(tree.is(callee, Trait.FROM_MACRO) ? "" : tree.text(callee));
    String name =
        tree.name(callee).isEmpty() && written.find() ? written.group(1) : tree.name(callee);
    int entity = tree.entity(callee);
    if (entity != NONE
        && entities.kind(entity) != Kind.OVERLOAD_SET
        && !entities.kind(entity).isFunction()) {
      builder.unknownCall(
          caller, line); // A parameter or variable, which may be any function object.
    } else if (!name.isEmpty() && !name.startsWith("operator")) {
      boolean isMember = tree.kind(callee) == Kind.MEMBER;
      int[] candidates =
          byName.getOrDefault(name, List.of()).stream()
              .mapToInt(Integer::intValue)
              .filter(
                  it -> isMember == (tree.kind(it) == Kind.METHOD && !tree.is(it, Trait.STATIC)))
              .toArray();
      if (!addDefined(candidates, caller, CallKind.DEPENDENT, line)) {
        builder.call(caller, "::" + name, name, CallKind.DEPENDENT, line);
      }
    }
  }

  private void addNamed(int use, int caller, CallKind kind, int line) {
    int entity = tree.entity(use);
    Callee callee = callee(entity);
    int[] definitions =
        callee.entity == entity
            ? entities.definitionsFor(use)
            : entities.definitions(callee.entity);
    boolean isAdded = kind != CallKind.VIRTUAL && addDefined(definitions, caller, kind, line);
    boolean isImplicit =
        entities.kind(entity) != Kind.FUNCTION && !declarations.containsKey(callee.entity);
    if (!isAdded && !isImplicit) {
      builder.call(caller, callee.key, callee.name, kind, line);
    }
  }

  private boolean addDefined(int[] definitions, int caller, CallKind kind, int line) {
    boolean isAdded = false;
    for (int node : definitions) {
      if (program.functions.get(node) instanceof Integer index) {
        builder.call(caller, index, kind, line);
        isAdded = true;
      }
    }
    return isAdded;
  }

  private void addIndirect(int pointer, int caller, int line) {
    int[] operands = tree.children(pointer);
    int typed = isMemberPointer(pointer) && operands.length == 2 ? operands[1] : pointer;
    Set<Integer> candidates = taken.getOrDefault(signature(typed), Set.of());
    if (candidates.isEmpty()) {
      builder.unknownCall(caller, line);
    }
    for (int entity : candidates) {
      Callee callee = callee(entity);
      if (entities.isVirtual(callee.entity)) {
        builder.call(caller, callee.key, callee.name, CallKind.VIRTUAL, line);
      } else if (!addDefined(
          entities.definitions(callee.entity), caller, CallKind.INDIRECT, line)) {
        builder.call(caller, callee.key, callee.name, CallKind.INDIRECT, line);
      }
    }
  }

  private Callee callee(int entity) {
    return callees.computeIfAbsent(
        entity,
        _ -> {
          int written = program.written(entity);
          String name = entities.qualifiedName(written);
          // A C function goes by its symbol, which Fortran may define. Overloads count as one.
          boolean isC = entities.usr(written).equals("c:@F@" + entities.name(written));
          String key =
              entities.isVirtual(written)
                  ? program.key(written)
                  : isC ? entities.name(written) : "::" + name;
          return new Callee(written, key, name);
        });
  }

  /** The type of a function, or of those that a pointer can point to. */
  private String signature(int expression) {
    String type = IRRELEVANT.matcher(tree.type(expression)).replaceAll("");
    return tree.typeClass(expression) == TypeClass.FUNCTION
        ? type
        : POINTER.matcher(type).replaceFirst("");
  }

  private boolean isPointer(int callee) {
    return tree.typeClass(callee) == TypeClass.POINTER
        || tree.typeClass(callee) == TypeClass.FUNCTION
        || isMemberPointer(callee);
  }

  private boolean isMemberPointer(int callee) {
    return tree.operator(callee) == Operator.MEMBER_POINTER
        || tree.operator(callee) == Operator.ARROW_POINTER;
  }

  private boolean isName(int node) {
    return tree.kind(node) == Kind.NAME || tree.kind(node) == Kind.MEMBER;
  }

  private boolean isFunction(int entity) {
    return entity != NONE && entities.kind(entity).isFunction();
  }
}
