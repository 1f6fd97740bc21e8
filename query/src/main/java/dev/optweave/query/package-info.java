/** The questions that the command line and the server both ask, a package each. */
package dev.optweave.query;
