/** Tests advice by compiling it, and by running the result. */
package dev.optweave.query.advise.trial;
