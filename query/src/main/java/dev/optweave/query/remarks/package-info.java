/** The compiler's remarks as filtered lists. */
package dev.optweave.query.remarks;
