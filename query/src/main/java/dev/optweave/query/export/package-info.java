/** Writes what was opened in the formats of other tools, a class for each. */
package dev.optweave.query.export;
