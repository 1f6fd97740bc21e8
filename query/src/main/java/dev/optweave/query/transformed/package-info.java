/** Answers the Transformed source view. */
package dev.optweave.query.transformed;
