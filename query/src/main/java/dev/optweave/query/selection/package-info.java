/** Describes the selection itself. */
package dev.optweave.query.selection;
