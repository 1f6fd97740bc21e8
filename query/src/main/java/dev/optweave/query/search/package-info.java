/** Finds anything in a module by name, for the command palette. */
package dev.optweave.query.search;
