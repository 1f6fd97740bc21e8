/** The notes file: its format, which every later release must read, and safe writing. */
package dev.optweave.weave.notes.file;
