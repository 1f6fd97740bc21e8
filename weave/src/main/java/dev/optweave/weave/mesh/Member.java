package dev.optweave.weave.mesh;

import dev.optweave.mesh.Field;
import dev.optweave.weave.subject.Subject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run on a mesh, step of a series or member of an ensemble.
 *
 * @param decomposition null if it has no partition
 * @param fields the mesh's own, and those of its files of values
 * @param subjects what has values for its ranks; each is also a subject of the workspace
 */
public record Member(
    String name,
    @Nullable Decomposition decomposition,
    List<Field> fields,
    List<Subject> subjects) {}
