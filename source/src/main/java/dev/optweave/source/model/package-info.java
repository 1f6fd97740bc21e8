/** Builds the syntax tree of a folder, and keeps it up to date. */
package dev.optweave.source.model;
