/** Lists and changes the user's notes and renamings. */
package dev.optweave.query.notes;
