/** Finds out how each source file of a folder is compiled. */
package dev.optweave.source.commands;
