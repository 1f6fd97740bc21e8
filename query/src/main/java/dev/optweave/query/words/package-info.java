/** What the answers of several queries share: names, places, pages and searches. */
package dev.optweave.query.words;
