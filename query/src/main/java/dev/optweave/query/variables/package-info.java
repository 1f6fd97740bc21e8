/** The variables around a selection, and where they live. */
package dev.optweave.query.variables;
