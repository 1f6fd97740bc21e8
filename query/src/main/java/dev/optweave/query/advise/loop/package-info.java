/** The rules that advise on loops and on the code that they call. */
package dev.optweave.query.advise.loop;
