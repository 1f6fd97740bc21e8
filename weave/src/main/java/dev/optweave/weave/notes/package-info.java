/** Ties notes and renamings to the code that they are about, from one build to the next. */
package dev.optweave.weave.notes;
