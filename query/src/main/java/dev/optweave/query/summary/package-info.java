/** What a binary holds, and what is missing to say more. */
package dev.optweave.query.summary;
