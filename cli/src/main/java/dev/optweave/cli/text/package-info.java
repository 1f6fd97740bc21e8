/** Lays out rows as tables for a terminal and as CSV. */
package dev.optweave.cli.text;
