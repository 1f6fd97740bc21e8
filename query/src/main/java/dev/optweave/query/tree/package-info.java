/** The trees of loops and of inlined calls, flattened into pages of rows. */
package dev.optweave.query.tree;
