/** Reads just enough of a loop's text to propose an edit to it. */
package dev.optweave.query.advise.edit;
