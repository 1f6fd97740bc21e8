package dev.optweave.trace;

import dev.optweave.core.LoadedFile;
import java.io.Serializable;

/**
 * A place in a file that the traced program had mapped.
 *
 * @param address a link-time address: the one at run time, less the file's load bias
 */
public record CodeAddress(LoadedFile file, long address) implements Serializable {}
