/** Source files, with the code that their lines made. */
package dev.optweave.query.source;
