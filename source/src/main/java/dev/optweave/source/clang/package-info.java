/** Parses translation units with the system's libclang, in child processes. */
package dev.optweave.source.clang;
