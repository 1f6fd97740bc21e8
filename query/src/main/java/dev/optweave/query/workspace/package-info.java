/** What is open, and reading it anew. */
package dev.optweave.query.workspace;
