/** The syntax tree of a source model, as rows. */
package dev.optweave.query.syntax;
